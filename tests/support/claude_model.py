"""A scripted stand-in for the Messages API, on loopback."""

import json
import threading
import uuid
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass(frozen=True)
class Call:
    """A tool call that the scripted model makes."""

    name: str
    input: dict
    id: str = field(default_factory=lambda: f"toolu_{uuid.uuid4().hex[:24]}")


def bash(command):
    return Call("Bash", {"command": command})


class ScriptedModel(ThreadingHTTPServer):
    """Plays the next step of the script whose key is in the newest prompt that has one.

    A step is a Call, a list of Calls for one message, or a function to run between two steps.
    """

    daemon_threads = True

    def __init__(self, scripts):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.scripts = {key: list(steps) for key, steps in scripts.items()}
        self.requests = []
        self.results = {}
        """Each call's `tool_result`, by its id."""
        self.lock = threading.Lock()
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()

    def saw(self, call):
        """The text that came back for a call, or None."""
        result = self.results.get(call.id)
        return result and "\n".join(b.get("text", "") for b in _blocks(result.get("content", "")))

    def reply(self, request):
        self.requests.append(request)
        steps = []
        for message in request.get("messages", []):
            for block in _blocks(message["content"]):
                if block["type"] == "tool_result":
                    self.results.setdefault(block["tool_use_id"], block)
                elif block["type"] == "text" and message["role"] == "user":
                    steps = next((s for k, s in self.scripts.items() if k in block["text"]), steps)
        if not request.get("tools"):  # a side request, such as a page's summary
            steps = []
        while steps and callable(steps[0]):
            steps.pop(0)()
        if not steps:
            return [{"type": "text", "text": "Done."}]
        step = steps.pop(0)
        calls = step if isinstance(step, list) else [step]
        return [{"type": "tool_use", "id": c.id, "name": c.name, "input": c.input} for c in calls]


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *_):
        pass

    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        path = self.path.partition("?")[0]
        if path == "/v1/messages/count_tokens":
            return self._send('{"input_tokens": 10}')
        if path != "/v1/messages":
            return self._send("{}", status=404)
        request = json.loads(body)
        with self.server.lock:
            blocks = self.server.reply(request)
        message = {
            "id": f"msg_{uuid.uuid4().hex[:24]}",
            "type": "message",
            "role": "assistant",
            "model": request["model"],
            "content": blocks,
            "stop_reason": "tool_use" if blocks[-1]["type"] == "tool_use" else "end_turn",
            "usage": {"input_tokens": 10, "output_tokens": 10},
        }
        if not request.get("stream"):
            return self._send(json.dumps(message))
        events = (f"event: {e['type']}\ndata: {json.dumps(e)}\n\n" for e in _streamed(message))
        return self._send("".join(events), "text/event-stream")

    def _send(self, body, kind="application/json", status=200):
        data = body.encode()
        self.send_response(status)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        self.wfile.write(data)


def _blocks(content):
    return [{"type": "text", "text": content}] if isinstance(content, str) else content


def _streamed(message):
    yield {"type": "message_start", "message": message | {"content": [], "stop_reason": None}}
    for index, block in enumerate(message["content"]):
        if block["type"] == "text":
            start, delta = block | {"text": ""}, {"type": "text_delta", "text": block["text"]}
        else:
            start = block | {"input": {}}
            delta = {"type": "input_json_delta", "partial_json": json.dumps(block["input"])}
        yield {"type": "content_block_start", "index": index, "content_block": start}
        yield {"type": "content_block_delta", "index": index, "delta": delta}
        yield {"type": "content_block_stop", "index": index}
    ending = {"stop_reason": message["stop_reason"]}
    yield {"type": "message_delta", "delta": ending, "usage": message["usage"]}
    yield {"type": "message_stop"}
