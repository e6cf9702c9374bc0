"""Scripts that answer as real providers are documented or reported to."""

import json

from llm_server import completion, error


def openai_reasoning_model(chat):
    """It names one fault at a time."""
    if "max_tokens" in chat.body:
        return error(400, code="unsupported_parameter", param="max_tokens")
    if "temperature" in chat.body:
        return error(400, code="unsupported_value", param="temperature")


def thinking_model(thoughts, shows=lambda answer: "", **message):
    """Its thoughts count against the limit, unless it is told not to think."""

    def script(chat):
        limit = chat.body["max_tokens"]
        if chat.body.get("reasoning_effort") != "none" and limit < thoughts + 500:
            return completion(shows(json.dumps(chat.content())), "length", (100, limit), **message)

    return script
