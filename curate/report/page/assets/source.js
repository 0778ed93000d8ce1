// Links to a line of the notes. The page holds no absolute path: an editor's link is made from where the page is.

const EDITORS = {
  vscode: (path, line) => `vscode://file${path}:${line}`,
  cursor: (path, line) => `cursor://file${path}:${line}`,
  zed: (path, line) => `zed://file${path}:${line}`,
  idea: (path, line) => `idea://open?file=${path}&line=${line}`,
};

// A finding on the config names its file outright.
const fileOf = (place) => data.files[place.file] ?? { name: place.file, url: "", local: "" };
const placeName = (place, name = fileOf(place).name) =>
  place.locator ? `${name}, ${place.locator}` : `${name}:${place.line}`;

function sourceUrl(place) {
  const file = fileOf(place), editor = EDITORS[$("#editor").value];
  const root = $("#root").value.trim().replaceAll("\\", "/").replace(/^\/|\/$/g, "");
  if (editor && root) return editor(`/${root}/${file.name}`.split("/").map(encodeURIComponent).join("/"), place.line);
  if (editor && file.local && location.protocol === "file:") {
    return editor(new URL(file.local, location.href).pathname, place.line);
  }
  const url = file.url.replaceAll("{line}", place.line);
  // A config comes with the notes, so its template is not trusted either.
  const runsCode = /^(javascript|data|vbscript|blob):/i.test(url.replace(/[\0- ]/g, ""));
  return runsCode ? "" : url;
}

function sourceLink(place, text = placeName(place)) {
  const anchor = el("a.source", text);
  anchor.aim = () => {
    const url = sourceUrl(place);
    url ? anchor.setAttribute("href", url) : anchor.removeAttribute("href");
  };
  anchor.aim();
  return anchor;
}

function startSources() {
  const update = () => {
    $("#root").hidden = !$("#editor").value;
    for (const anchor of $$("a.source")) anchor.aim();
  };
  for (const control of [$("#editor"), $("#root")]) {
    control.addEventListener("input", update);
    try {
      control.value = localStorage.getItem(`curate-${control.id}`) ?? "";
      control.addEventListener("input", () => localStorage.setItem(`curate-${control.id}`, control.value));
    } catch {
      // Where storage is denied, the choice lasts for this visit.
    }
  }
  update();
}
