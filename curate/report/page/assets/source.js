// Links to a line of the notes. The page holds no absolute path: an editor's link is made from where the page is.

const EDITORS = {
  vscode: (path, line) => `vscode://file${path}:${line}`,
  cursor: (path, line) => `cursor://file${path}:${line}`,
  zed: (path, line) => `zed://file${path}:${line}`,
  idea: (path, line) => `idea://open?file=${path}&line=${line}`,
  obsidian: (path) => `obsidian://open?path=${encodeURIComponent(decodeURIComponent(path).replace(/^\/(?=\w:)/, ""))}`,
};

// A finding on the config, or in a file that is gone, names its file outright.
const fileOf = (place) => data.files[place.file] ?? { name: place.file, hosted: "", local: "", headings: [] };
const isPackage = (file) => /pkg$/i.test(file.name);

const sharedFolder = data.files.reduce((folder, { name }) => {
  while (!name.startsWith(folder)) folder = folder.replace(/[^/]*\/$/, "");
  return folder;
}, data.files[0]?.name.replace(/[^/]*$/, "") ?? "");
const shortName = (name) => (name.startsWith(sharedFolder) ? name.slice(sharedFolder.length) : name);

function placeName(place) {
  const name = shortName(fileOf(place).name);
  if (!place.locator) return place.line ? `${name}:${place.line}` : name;
  return isPackage(fileOf(place)) ? place.locator.replaceAll("::", " › ") : `${name}, ${place.locator}`;
}

function inVault(file, line) {
  const heading = file.headings.findLast(([start]) => start <= line)?.[1];
  const target = file.in_vault + (heading ? `#${heading}` : "");
  return `obsidian://open?vault=${encodeURIComponent(file.vault)}&file=${encodeURIComponent(target)}`;
}

// A browser shows a plain file with no line numbers, but scrolls to words that the address quotes.
function inBrowser(file, { line, term }) {
  const words = term && plain(term).match(/^[\p{L}\p{N} ]{3,60}(?![\p{L}\p{N}])/u)?.[0].trim();
  return file.local && line ? `${file.local}#L${line}${words ? `:~:text=${encodeURIComponent(words)}` : ""}` : file.local;
}

// By default, a file that is not hosted goes to the app that it is likely written in.
function sourceUrl(place) {
  const file = fileOf(place), isPage = /\.md$/i.test(file.name);
  const choice = $("#editor").value || (file.hosted ? "" : file.vault && isPage ? "obsidian" : "vscode");
  if (choice === "obsidian" && file.vault && isPage) return inVault(file, place.line);
  const editor = isPackage(file) || (choice === "obsidian" && !isPage) ? null : EDITORS[choice];
  const root = $("#root").value.trim().replaceAll("\\", "/").replace(/^\/|\/$/g, "");
  if (editor && root) return editor(`/${root}/${file.name}`.split("/").map(encodeURIComponent).join("/"), place.line);
  if (editor && file.local && location.protocol === "file:") {
    return editor(new URL(file.local, location.href).pathname, place.line);
  }
  const url = file.hosted.replaceAll("{line}", place.line) || inBrowser(file, place);
  // A config comes with the notes, so its template is not trusted either.
  const runsCode = /^(javascript|data|vbscript|blob):/i.test(url.replace(/[\0- ]/g, ""));
  return runsCode ? "" : url;
}

function sourceLink(place, text = placeName(place)) {
  const id = isPackage(fileOf(place)) && place.locator?.match(/\d+$/);
  if (id) return el("span", text.replace(/, note \d+$/, ""), " · in Anki, search for ", el("code", `nid:${id}`));
  const anchor = el("a.source", text);
  anchor.aim = () => {
    const url = sourceUrl(place);
    url ? anchor.setAttribute("href", url) : anchor.removeAttribute("href");
  };
  anchor.aim();
  return anchor;
}

function startSources() {
  const has = (key) => data.files.some((file) => file[key]);
  $("#editor").options[0].text = has("hosted") ? "their repository" : has("vault") ? "their vault" : "VS Code, if local";
  const update = () => {
    $("#root").hidden = !($("#editor").value in EDITORS) || ($("#editor").value === "obsidian" && has("vault"));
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
