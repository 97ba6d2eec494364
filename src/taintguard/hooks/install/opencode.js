// TaintGuard's plugin for OpenCode. It only forwards events; `taintguard install` rewrites it.
import { spawn } from "node:child_process";

const COMMAND = ["taintguard", "hook", "opencode"];
const TIMEOUT_MS = 60000;

// Resolves to the guard's answer, and rejects if there is none.
function exchange(payload) {
  return new Promise((resolve, reject) => {
    const child = spawn(COMMAND[0], COMMAND.slice(1), { timeout: TIMEOUT_MS });
    const printed = { stdout: "", stderr: "" };
    for (const stream of ["stdout", "stderr"]) {
      child[stream].setEncoding("utf8").on("data", (text) => (printed[stream] += text));
    }
    const fail = (cause) => reject(new Error(cause || "TaintGuard gave no answer."));
    child.on("error", (error) => fail(`TaintGuard can't be started: ${error.message}`));
    child.on("close", (status) => (status === 0 ? resolve(printed.stdout) : fail(printed.stderr)));
    child.stdin.on("error", () => {}).end(JSON.stringify(payload));
  });
}

export const TaintGuard = async ({ client, directory }) => {
  const sessions = new Map();
  const running = new Set();
  let servers = [];
  let failures = Promise.resolve();

  // A resumed or forked session already has messages.
  async function announce(sessionID) {
    const request = { path: { id: sessionID }, throwOnError: true };
    const { parentID } = (await client.session.get(request)).data;
    const messages = (await client.session.messages({ ...request, query: { limit: 1 } })).data;
    const source = messages.length ? "resume" : "new";
    await exchange({ event: "session", cwd: directory, sessionID, parentID, source });
    return parentID;
  }

  async function forward(event, sessionID, fields) {
    if (!sessions.has(sessionID)) {
      sessions.set(sessionID, announce(sessionID));
      sessions.get(sessionID).catch(() => sessions.delete(sessionID));
    }
    const parentID = await sessions.get(sessionID);
    const payload = { event, cwd: directory, sessionID, parentID, servers, ...fields };
    const { deny, notice } = JSON.parse((await exchange(payload)) || "{}");
    if (notice) client.tui.showToast({ body: { message: notice, variant: "info" } }).catch(() => {});
    if (deny) throw new Error(deny);
  }

  return {
    config: async (config) => {
      servers = Object.keys(config.mcp ?? {});
    },
    "chat.message": async ({ sessionID }, { parts }) => {
      const typed = parts.filter((part) => part.type === "text" && !part.synthetic);
      await forward("chat.message", sessionID, { prompt: typed.map((part) => part.text).join("\n") });
    },
    "tool.execute.before": async ({ tool, sessionID, callID }, { args }) => {
      await failures;
      await forward("tool.execute.before", sessionID, { tool, callID, args });
      running.add(callID);
    },
    "tool.execute.after": async ({ tool, sessionID, callID, args }, result) => {
      running.delete(callID);
      await forward("tool.execute.after", sessionID, { tool, callID, args, result });
    },
    // A tool that throws has no hook of its own, and OpenCode does not wait for this one.
    event: async ({ event }) => {
      const { tool, sessionID, callID, state } = event.properties?.part ?? {};
      if (state?.status !== "error" || !running.delete(callID)) return;
      const fields = { tool, callID, args: state.input, error: state.error };
      failures = failures.then(() => forward("tool.error", sessionID, fields)).catch(() => {});
    },
  };
};
