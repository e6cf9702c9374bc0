"""A scripted server of the OpenAI API, on loopback, with a model that knows a few phrases."""

import email
import itertools
import json
import re
import sys
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

KEY = "sk-test-0123456789abcdefghij"

# The words that the model notices: their topic, tone, feature and need.
KNOWN = {
    "wonderfully quiet": ("noise", "praise", "quiet rooms", "a quiet night"),
    "walls were thin": ("noise", "complaint", "thin walls", "a quiet night"),
    "breakfast was delicious": ("breakfast", "praise", "delicious breakfast", "a good breakfast"),
    "breakfast was stale": ("breakfast", "complaint", "stale breakfast", "a good breakfast"),
    "staff were friendly": ("staff", "praise", "friendly staff", "kind service"),
    "staff were rude": ("staff", "complaint", "rude staff", "kind service"),
    "Superb packaging": ("packaging", "praise", "superb packaging", "careful packaging"),
    "delivery was awful": ("delivery", "complaint", "awful delivery", "reliable delivery"),
}


def extract(question, known=KNOWN):
    return {
        "mentions": [
            dict(zip(("quote", "topic", "tone", "feature", "need"), (quote, *rest), strict=True))
            for quote, rest in known.items()
            if quote in question["review"]
        ]
    }


def write(question):
    top = question["reasons"][0]
    return {"sentence": f"Reviewers really do {top['reviewers']} the {top['aspect']}."}


MODEL = {
    "extraction": extract,
    "naming": lambda question: {"name": question["phrases"][0] + " overall"},
    "sentence": write,
    "paper-sentence": lambda question: {"sentence": "You want a pony, and it has a unicorn."},
    "translation": lambda question: {"translation": "Traduit : " + question["sentence"]},
}


@dataclass
class Response:
    """`body` is sent as JSON unless it is bytes. With no status, the connection just closes."""

    status: int | None
    body: object = b""
    headers: dict = field(default_factory=dict)


def error(status, headers=None, **members):
    details = {"message": "scripted trouble", "type": None, "param": None, "code": None, **members}
    return Response(status, {"error": details}, headers or {})


def completion(content, finish_reason="stop", usage=(100, 50), **message):
    text = content if content is None or isinstance(content, str) else json.dumps(content)
    choice = {"finish_reason": finish_reason, "message": {"content": text, **message}}
    tokens = {"prompt_tokens": usage[0], "completion_tokens": usage[1]}
    return Response(200, {"choices": [choice], "usage": tokens})


class Chat:
    """One request for a chat completion."""

    def __init__(self, body, model):
        self.body = body
        form = body.get("response_format", {}).get("json_schema")
        self.task = form["name"] if form else "extraction"
        asked, _, self.objection = body["messages"][-1]["content"].partition("\n")
        asked = json.loads(asked)
        self.packed = "questions" in asked
        self.questions = asked["questions"] if self.packed else [asked]
        self.model = model

    @property
    def reviews(self):
        """Without the control."""
        asked = self.questions[:-1] if self.packed else self.questions
        return [question["review"] for question in asked if "review" in question]

    def content(self, answer=None):
        answer = answer or self.model[self.task]
        if not self.packed:
            return answer(self.questions[0])
        return {"answers": [{"number": q["number"], **answer(q)} for q in self.questions]}


class Handler(BaseHTTPRequestHandler):
    def respond(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.visits.append((self.command, self.path, self.headers.get("Authorization")))
        response = self.server.route(self.command, self.path, self.headers, body)
        if response.status is None:
            return
        data = response.body
        data = data if isinstance(data, bytes) else json.dumps(data).encode()
        self.send_response(response.status)
        for name, value in {"Content-Length": len(data), **response.headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(data)

    do_GET = do_POST = do_DELETE = respond

    def log_message(self, *_):
        pass


class LlmServer(ThreadingHTTPServer):
    """Use it in a `with`. `script` sees each Chat, and gives a Response, or None for the model's.
    `model` has a function from question to answer for each prompt's name."""

    request_queue_size = 64

    def __init__(self, script=None, **model):
        super().__init__(("127.0.0.1", 0), Handler)
        self.script = script or (lambda chat: None)
        self.model = {**MODEL, **model}
        self.visits, self.chats, self.files, self.batches = [], [], {}, {}
        self.queued = {}  # The lines of each batch, which outlast its file.
        self.file_numbers = itertools.count()
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.env = {"OPENAI_BASE_URL": self.url, "OPENAI_API_KEY": KEY, "no_proxy": "127.0.0.1"}

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def handle_error(self, request, client_address):
        if not isinstance(sys.exception(), ConnectionError):  # Tests kill clients.
            super().handle_error(request, client_address)

    def asked(self, task):
        return [chat for chat in self.chats if chat.task == task]

    def complete(self, body):
        chat = Chat(body, self.model)
        self.chats.append(chat)
        return self.script(chat) or completion(chat.content())

    def route(self, method, path, headers, body):
        match method, *re.sub(r"\?.*", "", path).split("/")[1:]:
            case "POST", "v1", "chat", "completions":
                return self.complete(json.loads(body))
            case "POST", "v1", "files":
                return self.upload(headers["Content-Type"], body)
            case "POST", "v1", "batches":
                return self.create_batch(json.loads(body))
            case "GET", "v1", "batches":
                return Response(200, {"data": list(self.batches.values())})
            case "GET", "v1", "batches", name if name in self.batches:
                return Response(200, self.batches[name])
            case "GET", "v1", "files", name, "content" if name in self.files:
                return Response(200, self.files[name])
            case "DELETE", "v1", "files", name if name in self.files:
                return self.delete(name)
            case "POST", "v1", "batches", name, "cancel" if name in self.batches:
                self.batches[name]["status"] = "cancelling"
                return Response(200, self.batches[name])
        return Response(404, b"404 page not found")

    def store(self, content):
        name = f"file-{next(self.file_numbers)}"
        self.files[name] = content
        return name

    def delete(self, name):
        del self.files[name]
        return Response(200, {"id": name, "deleted": True})

    def upload(self, content_type, body):
        form = email.message_from_bytes(f"Content-Type: {content_type}\r\n\r\n".encode() + body)
        parts = {
            part.get_param("name", header="Content-Disposition"): part.get_payload(decode=True)
            for part in form.get_payload()
        }
        assert parts["purpose"] == b"batch"
        return Response(200, {"id": self.store(parts["file"])})

    def create_batch(self, order):
        assert (order["endpoint"], order["completion_window"]) == ("/v1/chat/completions", "24h")
        name = f"batch-{len(self.batches)}"
        self.batches[name] = {**order, "id": name, "status": "validating"}
        self.queued[name] = self.files[order["input_file_id"]]
        return Response(200, self.batches[name])

    def end_batch(self, status="completed", after=None):
        """Ends the latest batch, after so many of its requests. Its results come in reverse."""
        batch = list(self.batches.values())[-1]
        results = {"output_file_id": [], "error_file_id": []}
        for number, line in enumerate(self.queued[batch["id"]].splitlines()):
            request = json.loads(line)
            assert (request["method"], request["url"]) == ("POST", "/v1/chat/completions")
            result = {"custom_id": request["custom_id"], "response": None, "error": None}
            if after is None or number < after:
                response = self.complete(request["body"])
                result["response"] = {"status_code": response.status, "body": response.body}
            else:
                result["error"] = {"code": f"batch_{status}", "message": "not reached"}
            good = result["response"] and result["response"]["status_code"] == 200
            results["output_file_id" if good else "error_file_id"].insert(0, json.dumps(result))
        for name, lines in results.items():
            batch[name] = self.store("\n".join(lines).encode()) if lines else None
        batch["status"] = status
