"""Runs many command lines through one import of gcloud.

The learner writes one JSON order to a line of stdin, and reads one JSON reply from a line of stdout. Command lines
run in a fork, which lasts until an order ends it. Their HTTP requests travel as replies, and the answers as orders.
"""

import contextlib
import functools
import gc
import importlib
import io
import json
import os
import re
import signal
import sys
import threading
import time

SDK = sys.argv[1]
sys.path[:0] = [os.path.join(SDK, 'lib', 'third_party'), os.path.join(SDK, 'lib')]
gc.disable()  # a collection would copy every page of a fork

orders, replies = os.fdopen(os.dup(0), 'rb'), os.fdopen(os.dup(1), 'wb')
os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
os.dup2(2, 1)

import argparse  # gcloud's own copy, like requests
import requests
from apitools.base.protorpclite import messages
from apitools.base.py import encoding
from googlecloudsdk import gcloud_main
from googlecloudsdk.api_lib.util import apis
from googlecloudsdk.calliope import arg_parsers, backend, display, parser_extensions
from googlecloudsdk.core import log, metrics, properties, resources, transport
from googlecloudsdk.core.console import console_io

MOST_CPU_SECONDS, MOST_SECONDS = 4, 20
COMMON_SECTIONS = {'accessibility', 'api_client_overrides', 'auth', 'billing', 'context_aware', 'core', 'metrics', 'proxy', 'regional', 'resource_policy', 'transport'}
SCALARS = {
    'BOOL': {'type': 'boolean'}, 'BYTES': {'type': 'string', 'format': 'byte'}, 'DOUBLE': {'type': 'number'}, 'FLOAT': {'type': 'number'},
    'INT32': {'type': 'integer'}, 'UINT32': {'type': 'integer'}, 'INT64': {'type': 'string', 'format': 'int64'}, 'UINT64': {'type': 'string', 'format': 'uint64'},
}
seen = {}
talking = threading.Lock()


def reply(**fields):
    replies.write(json.dumps(fields).encode() + b'\n')
    replies.flush()


def send(_adapter, request, **_):
    body = request.body or ''
    with talking:
        reply(request={'method': request.method, 'url': request.url, 'body': text(body)})
        answer = json.loads(orders.readline())
    if answer.get('stop'):
        raise SystemExit(1)
    response = requests.Response()
    response.status_code, response.url, response.request = answer['status'], request.url, request
    response.headers['content-type'] = 'application/json'
    response.raw, response.encoding = io.BytesIO(answer['body'].encode()), 'utf-8'
    return response


def text(data):
    return data.decode(errors='replace') if isinstance(data, bytes) else str(data)


def watch_prompts(ask):
    def prompt(message=None, prompt_string=None, default=True, throw_if_unattended=False, *args, **kwargs):
        seen.setdefault('prompts', []).append({'default': bool(default), 'needsTerminal': throw_if_unattended})
        return ask(message, prompt_string, default, throw_if_unattended, *args, **kwargs)
    return prompt


def watch_display(show):
    def watched(self):
        seen['display'] = {
            'format': self._GetDefaultFormat() or '', 'flatten': self._flatten or [], 'filter': self._GetFilter() or '',
            'chosen': self._GetExplicitFormat(), 'ownCode': hasattr(self._command, 'Display'),
        }
        return show(self)
    return watched


def watch_properties(get):
    def watched(self, *args, **kwargs):
        name = self.section + '/' + self.name
        if self.section not in COMMON_SECTIONS and name not in seen.setdefault('properties', []):
            seen['properties'].append(name)
        return get(self, *args, **kwargs)
    return watched


requests.adapters.HTTPAdapter.send = send
properties._Property.Get = watch_properties(properties._Property.Get)
requests.sessions.get_environ_proxies = lambda *_, **__: {}
console_io.PromptContinue = watch_prompts(console_io.PromptContinue)
display.Displayer.Display = watch_display(display.Displayer.Display)

# These cost time, and bear on no request's target or body, nor on stdout.
time.sleep = lambda _: None
gcloud_main.UpdateCheck = gcloud_main.SurveyPromptCheck = gcloud_main.StartECPProxyManager = lambda *_, **__: None
metrics.Commands = metrics.Error = metrics.Loaded = metrics.Ran = lambda *_, **__: None
parser_extensions.ArgumentParser._ExistingFlagAlternativeReleaseTracks = lambda *_: []
backend.CommandCommon.GetUsage = lambda _: ''
transport.MakeUserAgentString = lambda *_, **__: 'gcloud'
cli = gcloud_main.CreateCLI([])


def commands():
    sys.path.append(os.path.join(SDK, 'data', 'cli'))

    def walk(node, words):
        if not node['commands']:
            yield ' '.join(words)
        for name, child in sorted(node['commands'].items()):
            if words or name not in ('alpha', 'beta', 'preview'):
                yield from walk(child, words + [name])
    return list(walk(importlib.import_module('gcloud_completions').STATIC_COMPLETION_CLI_TREE, []))


@functools.lru_cache(maxsize=1)
def load(command):
    resources.REGISTRY.registered_apis.clear()  # or the version of an API that another command named would be this one's default
    element = cli._TopElement()
    for word in command.split():
        element = element.LoadSubElement(word)
    return element


def kind_of(parse):
    if isinstance(parse, arg_parsers.ArgDict):
        return 'map' if not parse.spec else 'record'
    if isinstance(parse, arg_parsers.ArgList):
        return 'list'
    name = getattr(parse, '__qualname__', type(parse).__name__)
    return name.split('.<locals>')[0] if parse else 'str'


def describe(argument):
    if argument.is_group:
        members = [describe(each) for each in argument.arguments if not getattr(each, 'is_global', False)]
        return {'members': [each for each in members if each], 'required': bool(argument.is_required), 'exclusive': bool(argument.is_mutex)}
    parse = argument.type
    choices = argument.choices or getattr(parse, 'choices', None) or []
    hidden = getattr(argument, 'hidden_choices', None) or []
    item = getattr(parse, 'value_type' if isinstance(parse, arg_parsers.ArgDict) else 'element_type', None)
    return {
        'name': argument.option_strings[0] if argument.option_strings else argument.dest,
        'aliases': argument.option_strings[1:],
        'required': bool(getattr(argument, 'is_required', False)),
        'hidden': bool(getattr(argument, 'is_hidden', False)),
        'count': '' if argument.nargs is None else str(argument.nargs),
        'kind': kind_of(parse), 'item': kind_of(item),
        'action': type(argument).__name__,
        'choices': sorted(str(each) for each in choices if each not in hidden),
        'default': '' if argument.default in (None, argparse.SUPPRESS) else str(argument.default),
    }


def document(api, version):
    """Describes the methods and messages of gcloud's client for an API, in the form of a discovery document."""
    client, schemas, methods = apis.GetClientClass(api, version), {}, {}

    def message(kind):
        name = kind.definition_name().split('.', 1)[1]
        if name == 'JsonValue' or 'extra_types' in kind.__module__:
            return {'type': 'any'}
        if name not in schemas:
            schemas[name] = schema = {'id': name, 'type': 'object', 'properties': {}}
            for each in kind.all_fields():
                if each.name == 'additionalProperties':
                    schema['additionalProperties'] = field(each.type.field_by_name('value'))
                else:
                    schema['properties'][encoding.GetCustomJsonFieldMapping(kind, python_name=each.name) or each.name] = field(each)
        return {'$ref': name}

    def field(of):
        if isinstance(of, messages.EnumField):
            one = {'type': 'string', 'enum': [value.name for value in sorted(of.type, key=int)]}
        elif type(of) is messages.MessageField:
            one = message(of.type)
        else:
            one = SCALARS.get(str(of.variant), {'type': 'string'})
        return {'type': 'array', 'items': one} if of.repeated else one

    for service in vars(client).values():
        for call in vars(service).values() if isinstance(service, type) else []:
            if hasattr(call, 'method_config'):
                config = call.method_config()
                methods[config.method_id] = {
                    'id': config.method_id, 'httpMethod': config.http_method, 'path': config.relative_path, 'flatPath': config.flat_path,
                    'parameters': {name: {} for name in config.query_params}, 'request': {} if config.request_field else None,
                    'response': message(getattr(client.MESSAGES_MODULE, config.response_type_name)),
                }
    return {'name': api, 'version': version, 'servicePath': client.BASE_URL.split('/', 3)[3], 'schemas': schemas, 'methods': methods}


def run(line):
    """Runs a line, and undoes what gcloud is known to keep from one: properties and display settings."""
    shown = load(line['command']).ai.display_info
    environment, settings = dict(os.environ), dict(vars(shown))
    os.environ.update(line.get('env') or {})
    for name, content in (line.get('files') or {}).items():
        with open(name, 'w') as file:
            file.write(content)
    sys.stdin, sys.stdout, sys.stderr = io.StringIO(line.get('stdin', '')), stream(), stream()
    log.Reset(sys.stdout, sys.stderr)
    sys.argv = ['gcloud'] + line['command'].split() + (line.get('args') or [])
    seen.clear()
    code = 0
    signal.setitimer(signal.ITIMER_PROF, MOST_CPU_SECONDS)
    signal.alarm(MOST_SECONDS)  # a tunnel waits for ever
    try:
        cli.Execute(sys.argv[1:], call_arg_complete=False)
    except SystemExit as stop:
        code = stop.code if isinstance(stop.code, int) else 1
    except BaseException as crash:
        code = 1
        print('crashed:', repr(crash), file=sys.stderr)
    signal.alarm(0)
    for name in os.environ.keys() - environment.keys():
        del os.environ[name]
    os.environ.update({name: value for name, value in environment.items() if os.environ.get(name) != value})
    vars(shown).update(settings)
    return dict(seen, exit=code, stdout=written(sys.stdout), stderr=written(sys.stderr)[-400:])


def stream():
    return io.TextIOWrapper(io.BytesIO(), encoding='utf-8', write_through=True)


def written(wrapper):
    return text(wrapper.buffer.getvalue())


def serve_lines(order, report):
    """Runs lines in a fork, and then reports what they had to import and compile."""
    modules, patterns = set(sys.modules), set(re._cache)
    while 'line' in order:
        reply(outcome=run(order['line']))
        order = json.loads(orders.readline())
    json.dump({
        'modules': [name for name in sys.modules if name not in modules],
        'patterns': [key[1:] for key in re._cache if key not in patterns and key[0] is str],
        'versions': [[api, version] for api, known in resources.REGISTRY.parsers_by_collection.items() for version in known],
    }, report)
    report.close()


def fork(order):
    load(order['line']['command'])
    reading, writing = os.pipe()
    child = os.fork()
    if child == 0:
        try:
            serve_lines(order, os.fdopen(writing, 'w'))
        finally:
            os._exit(0)
    os.close(writing)
    with os.fdopen(reading) as pipe:
        report = pipe.read()
    if os.waitpid(child, 0)[1] or not report:
        raise ChildProcessError('gcloud died, or ran for too long')
    warm(**json.loads(report))


def warm(modules, patterns, versions):
    defaults = dict(resources.REGISTRY.registered_apis)
    for name in modules:
        with contextlib.suppress(Exception):  # only a later fork's speed depends on it
            importlib.import_module(name)
    for pattern, flags in patterns:
        re.compile(pattern, flags)
    for api, version in versions:
        with contextlib.suppress(Exception):
            resources.REGISTRY.RegisterApiByName(api, version)
    resources.REGISTRY.registered_apis = defaults


re._MAXCACHE = 1 << 20
for order in map(json.loads, iter(orders.readline, b'')):
    try:
        if 'line' in order:
            fork(order)
            reply()
        elif 'syntax' in order:
            reply(syntax=describe(load(order['syntax']).ai))
        elif 'document' in order:
            reply(document=document(*order['document'].split()))
        else:
            reply(commands=commands())
    except Exception as failure:
        reply(failure=repr(failure))
