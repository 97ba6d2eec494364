"""Rows of a Claude Code transcript."""

import json


def said(text, **fields):
    return {"type": "user", "message": {"role": "user", "content": text}, **fields}


def called(call_id, tool, args, **fields):
    block = {"type": "tool_use", "id": call_id, "name": tool, "input": args}
    return {"type": "assistant", "message": {"role": "assistant", "content": [block]}, **fields}


def returned(call_id, content, *, is_error=False, **fields):
    block = {"type": "tool_result", "tool_use_id": call_id, "content": content}
    return said([block | {"is_error": is_error}], **fields)


def write_transcript(path, *rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(f"{r if isinstance(r, str) else json.dumps(r)}\n" for r in rows))
    return str(path)
