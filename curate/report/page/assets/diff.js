// The words of `text`, with those marked that its longest common subsequence with `other` lacks.
function marked(text, other) {
  const split = (each) => each.match(/\s*(?:[\p{sc=Han}]|[\p{L}\p{N}]+|\S)/gu) ?? [];
  const tokens = split(text);
  if (!other.trim()) return [text];
  const [ours, theirs] = [tokens, split(other)].map((each) => each.map((token) => token.trim()));
  const common = Array.from({ length: ours.length + 1 }, () => new Uint16Array(theirs.length + 1));
  for (let i = ours.length - 1; i >= 0; i--) {
    for (let j = theirs.length - 1; j >= 0; j--) {
      common[i][j] = ours[i] === theirs[j] ? common[i + 1][j + 1] + 1 : Math.max(common[i + 1][j], common[i][j + 1]);
    }
  }
  const parts = [];
  for (let i = 0, j = 0; i < ours.length; ) {
    if (ours[i] === theirs[j]) {
      parts.push(tokens[i++]);
      j++;
    } else if (j < theirs.length && common[i][j + 1] > common[i + 1][j]) j++;
    else if (parts.at(-1) instanceof Element) parts.at(-1).append(tokens[i++]);
    else parts.push(tokens[i].slice(0, -ours[i].length), el("mark", ours[i++]));
  }
  return parts;
}
