// Finds the curate program and hands everything to it.

const { execFile } = require("node:child_process");
const path = require("node:path");
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");
const which = require("which");

const INSTALL = 'To install it, run pipx install ".[server]" in a copy of its repository. Then run "curate: Restart".';
const ENVIRONMENTS = [".venv", "venv"];
const SCRIPTS = process.platform === "win32" ? "Scripts" : "bin";
const MISUSE = 2;

let client;
let restarting = Promise.resolve();

const setting = (name) => vscode.workspace.getConfiguration("curate").get(name);
const folders = () => (vscode.workspace.workspaceFolders ?? []).map((folder) => folder.uri.fsPath);

async function find() {
  const given = setting("path");
  const own = folders().flatMap((folder) => ENVIRONMENTS.map((name) => path.join(folder, name, SCRIPTS, "curate")));
  const candidates = given ? [path.resolve(folders()[0] ?? "", given), given] : [...own, "curate"];
  for (const candidate of candidates) {
    const found = await which(candidate, { nothrow: true });
    if (found) return found;
  }
  complain(given ? `curate was not found at ${given}, which the setting curate.path names.` : "curate was not found.");
}

async function complain(problem) {
  if (await vscode.window.showErrorMessage(`${problem} ${INSTALL}`, "Set its path")) {
    vscode.commands.executeCommand("workbench.action.openSettings", "curate.path");
  }
}

// With no input the server ends at once, and its exit code tells whether it could have run.
function canServe(program) {
  return new Promise((resolve) => {
    execFile(program, ["server"], (error) => resolve(error?.code !== MISUSE)).stdin.end();
  });
}

async function start() {
  await deactivate();
  const program = await find();
  if (!program) return;
  if (!(await canServe(program))) {
    complain(`${program} lacks its server extra.`);
    return;
  }
  // The server decides which files are notes.
  const documentSelector = [{ scheme: "file" }, { scheme: "untitled", language: "markdown" }];
  client = new LanguageClient("curate", "curate", { command: program, args: ["server"] }, { documentSelector });
  await client.start();
}

function restart() {
  return (restarting = restarting.then(start, start));
}

// A task has a terminal to ask on, and no shell to read a file's name as a command.
async function run(title, args, uri) {
  const program = await find();
  if (!program) return;
  const folder = (uri && vscode.workspace.getWorkspaceFolder(uri)) ?? vscode.workspace.workspaceFolders?.[0];
  if (!folder) {
    vscode.window.showErrorMessage("Open the folder of your notes first.");
    return;
  }
  const execution = new vscode.ProcessExecution(program, args, { cwd: folder.uri.fsPath });
  const task = new vscode.Task({ type: "curate" }, folder, title, "curate", execution);
  task.presentationOptions = { focus: true, clear: true };
  await vscode.tasks.executeTask(task);
}

async function proofread() {
  const document = vscode.window.activeTextEditor?.document;
  if (document?.uri.scheme !== "file") {
    vscode.window.showErrorMessage("Open a saved note first.");
    return;
  }
  const model = setting("model") || (await vscode.window.showInputBox({ prompt: "The model, as its service names it" }));
  // VS Code would put a variable's value, or a command's, in place of such a name.
  if (`${model} ${document.uri.fsPath}`.includes("${")) {
    vscode.window.showErrorMessage("A name with ${ in it cannot be passed on; run curate proofread in a terminal.");
  } else if (model && (!document.isDirty || (await document.save()))) {
    await run("Proofread", ["proofread", `--model=${model}`, "--", document.uri.fsPath], document.uri);
  }
}

function activate(context) {
  const dashboard = () => run("Dashboard", ["report", "--open"], vscode.window.activeTextEditor?.document.uri);
  context.subscriptions.push(
    vscode.commands.registerCommand("curate.dashboard", dashboard),
    vscode.commands.registerCommand("curate.proofread", proofread),
    vscode.commands.registerCommand("curate.restart", restart),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("curate.path") && restart()),
  );
  return restart();
}

async function deactivate() {
  const running = client;
  client = undefined;
  if (running?.isRunning()) await running.stop();
}

module.exports = { activate, deactivate };
