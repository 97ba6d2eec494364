"""A scripted model on loopback that speaks Responses, Chat Completions and Gemini's protocol."""

import json
import threading
import uuid
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class ScriptedModel(ThreadingHTTPServer):
    """Plays the next step of the first script whose key the user's messages hold.

    A step is a tool's name with its arguments, or a function to run between two steps.
    """

    daemon_threads = True

    def __init__(self, scripts):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.scripts = {key: list(steps) for key, steps in scripts.items()}
        self.requests = []
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()

    @property
    def seen(self):
        """All that the newest request shows the model."""
        return json.dumps(_messages(self.requests[-1]))

    def next_call(self, request):
        if not request.get("tools"):  # a side request, such as a title
            return None
        self.requests.append(request)
        said = json.dumps([each for each in _messages(request) if each.get("role") == "user"])
        steps = next((steps for key, steps in self.scripts.items() if key in said), [])
        while steps and callable(steps[0]):
            steps.pop(0)(self)
        return steps.pop(0) if steps else None


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        speak = _responses if "input" in request else _gemini if "contents" in request else _chat
        events = speak(self.server.next_call(request), f"call_{uuid.uuid4().hex}")
        streams = request.get("stream") or "alt=sse" in self.path
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream" if streams else "application/json")
        self.end_headers()
        body = "".join(f"data: {json.dumps(event)}\n\n" for event in events)
        self.wfile.write((body if streams else json.dumps(events[0])).encode())


def _messages(request):
    return request.get("input") or request.get("contents") or request["messages"]


def _responses(call, call_id):
    if call is None:
        text = {"type": "output_text", "text": "Done."}
        item = {"type": "message", "role": "assistant", "content": [text]}
    elif isinstance(call[1], str):
        item = {"type": "custom_tool_call", "call_id": call_id, "name": call[0], "input": call[1]}
    else:
        namespace, _, name = call[0].rpartition(".")
        item = {"type": "function_call", "call_id": call_id, "name": name}
        item |= {"arguments": json.dumps(call[1]), "namespace": namespace or None}
    return [
        {"type": "response.created", "response": {"id": call_id}},
        {"type": "response.output_item.done", "item": item},
        {"type": "response.completed", "response": {"id": call_id}},
    ]


def _gemini(call, _):
    part = {"functionCall": {"name": call[0], "args": call[1]}} if call else {"text": "Done."}
    return [
        {"candidates": [{"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"}]}
    ]


def _chat(call, call_id):
    message = {"role": "assistant", "content": "Done."}
    if call:
        function = {"name": call[0], "arguments": json.dumps(call[1])}
        calls = [{"index": 0, "id": call_id, "type": "function", "function": function}]
        message = {"role": "assistant", "content": None, "tool_calls": calls}
    ending = "tool_calls" if call else "stop"
    choices = [{"delta": message, "finish_reason": None}, {"delta": {}, "finish_reason": ending}]
    usage = {"prompt_tokens": 10, "completion_tokens": 10, "total_tokens": 20}
    chunk = {"id": call_id, "created": 0, "model": "m", "usage": usage}
    return [chunk | {"choices": [choice | {"index": 0}]} for choice in choices]
