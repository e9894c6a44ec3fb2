"""Takes the official Python client through server-everything, and prints what it saw as JSON.

Usage: tour.py MODE TARGET, where TARGET is JSON with `command` and `args`, or `url` and `token`.
"""

import json
import os
import sys
import warnings

import anyio
import httpx2
from mcp import Client, MCPError, StdioServerParameters, types
from mcp.client.stdio import stdio_client
from mcp.client.streamable_http import streamable_http_client

warnings.simplefilter("ignore")
mode, target = sys.argv[1], json.loads(sys.argv[2])
seen = {"progress": [], "asked": []}


async def elicit(_context, params):
    seen["asked"].append(params.message)
    return types.ElicitResult(action="accept", content={"name": "이름"})


async def progress(done, total, _message):
    seen["progress"].append([done, total])


async def note(name, request):
    try:
        seen[name] = (await request).model_dump(mode="json", by_alias=True, exclude_none=True)
    except MCPError as error:
        seen[name] = {"error": error.message}


def transport():
    if "url" not in target:
        return stdio_client(StdioServerParameters(**target), errlog=open(os.devnull, "w"))
    http = httpx2.AsyncClient(headers={"Authorization": f"Bearer {target['token']}"}, timeout=60, trust_env=False)
    return streamable_http_client(target["url"], http_client=http)


async def main():
    async with Client(transport(), mode=mode, elicitation_callback=elicit) as client:
        seen["version"] = client.protocol_version
        seen["instructions"] = client.instructions
        await note("tools", client.list_tools())
        await note("echo", client.call_tool("echo", {"message": "울산\n"}))
        await note("structured", client.call_tool("get-structured-content", {"location": "Chicago"}))
        await note("links", client.call_tool("get-resource-links", {"count": 2}))
        await note("image", client.call_tool("get-tiny-image", {}))
        await note("long", client.call_tool("trigger-long-running-operation", {"duration": 0.2, "steps": 2}, progress_callback=progress))
        await note("elicited", client.call_tool("trigger-elicitation-request", {}))
        await note("resources", client.list_resources())
        await note("templates", client.list_resource_templates())
        await note("read", client.read_resource(seen["resources"]["resources"][0]["uri"]))
        await note("missing", client.read_resource("demo://nothing"))
        await note("prompts", client.list_prompts())
        await note("prompt", client.get_prompt("args-prompt", {"city": "Ulsan"}))
        reference = types.PromptReference(type="ref/prompt", name="completable-prompt")
        await note("completion", client.complete(reference, {"name": "department", "value": "E"}))
    print(json.dumps(seen))


anyio.run(main)
