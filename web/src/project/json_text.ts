// Reads and changes JSON as text, so that the user's layout and comments survive the controls.
import {
    createScanner, findNodeAtLocation, getNodeValue, type Node, type ParseError, parseTree,
} from 'jsonc-parser';

import type { Json, JsonObject, Path } from '../core/protocol';

const LINE_WIDTH = 44;

export function isObject(value: unknown): value is JsonObject {
    return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function valueAt(root: Json | undefined, path: Path): Json | undefined {
    return path.reduce<Json | undefined>(
        (value, step) => (Array.isArray(value) ? value[Number(step)] : isObject(value) ? value[step] : undefined),
        root);
}

function treeOf(text: string): Node | undefined {
    const errors: ParseError[] = [];
    try {
        const tree = parseTree(text, errors, { allowTrailingComma: true });
        return errors.length === 0 && tree?.type === 'object' ? tree : undefined;
    } catch {
        return undefined; // nested too deeply, which the C will report
    }
}

/** Undefined unless the text is a well-formed object. */
export function parseObject(text: string): JsonObject | undefined {
    const tree = treeOf(text);
    return tree && (getNodeValue(tree) as JsonObject);
}

/** Where the value at the path starts, or else the nearest one that holds it. */
export function offsetOf(text: string, path: Path): number | undefined {
    const tree = treeOf(text);
    for (let length = path.length; tree && length > 0; length--) {
        const node = findNodeAtLocation(tree, path.slice(0, length));
        if (node) return node.offset;
    }
    return undefined;
}

function oneLine(value: Json): string {
    if (Array.isArray(value)) return `[${value.map(oneLine).join(', ')}]`;
    if (!isObject(value)) return JSON.stringify(value);
    const members = Object.entries(value).flatMap(([key, member]) =>
        member === undefined ? [] : `${JSON.stringify(key)}: ${oneLine(member)}`);
    return `{${members.join(', ')}}`;
}

/** A long list has a line for each item, unless they are as short as colours. */
function format(value: Json, indent: string): string {
    const line = oneLine(value);
    if (!Array.isArray(value) || line.length <= LINE_WIDTH || line.length < 12 * value.length) return line;
    return `[\n${value.map((item) => `${indent}  ${oneLine(item)}`).join(',\n')}\n${indent}]`;
}

function indentAt(text: string, offset: number): string {
    return /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', offset - 1) + 1))?.[0] ?? '';
}

function splice(text: string, start: number, end: number, insert = ''): string {
    return text.slice(0, start) + insert + text.slice(end);
}

const endOf = (node: Node) => node.offset + node.length;

function append(text: string, parent: Node, step: string | number, value: Json): string {
    const last = parent.children?.at(-1);
    const indent = indentAt(text, (last ?? parent).offset);
    const item = (parent.type === 'object' ? `${JSON.stringify(step)}: ` : '') + format(value, indent);
    if (!last) return splice(text, parent.offset + 1, parent.offset + 1, item);
    const hasLines = text.slice(parent.offset, last.offset).includes('\n');
    return splice(text, endOf(last), endOf(last), `,${hasLines ? `\n${indent}` : ' '}${item}`);
}

/** The offset of the comma that follows, past any comments. */
function commaAfter(text: string, node: Node): number | undefined {
    const scanner = createScanner(text, true);
    scanner.setPosition(endOf(node));
    scanner.scan();
    return text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : undefined;
}

function remove(text: string, node: Node): string {
    const item = node.parent?.type === 'property' ? node.parent : node;
    const siblings = item.parent?.children ?? [];
    const before = siblings[siblings.indexOf(item) - 1];
    const own = commaAfter(text, item);
    const start = text.slice(0, item.offset).replace(/(\r?\n)?[ \t]*$/, '').length;
    const isBeforeLineEnd = /^[ \t]*\r?\n/.test(text.slice(own === undefined ? endOf(item) : own + 1));
    const rest = splice(text, isBeforeLineEnd ? start : item.offset, own === undefined ? endOf(item) : own + 1);
    const spare = own === undefined && before ? commaAfter(text, before) : undefined;
    return spare === undefined ? rest : splice(rest, spare, spare + 1);
}

/** Undefined removes the value. Objects on the way are made, or replace what else is there. */
export function withValue(text: string, path: Path, value: Json | undefined): string {
    const tree = treeOf(text), step = path.at(-1);
    if (!tree || step === undefined) return text;
    const node = findNodeAtLocation(tree, path);
    if (value === undefined) return node ? remove(text, node) : text;
    if (node) return splice(text, node.offset, endOf(node), format(value, indentAt(text, node.offset)));
    const parent = findNodeAtLocation(tree, path.slice(0, -1));
    if (parent?.type === (typeof step === 'number' ? 'array' : 'object')) return append(text, parent, step, value);
    return withValue(text, path.slice(0, -1), typeof step === 'number' ? [value] : { [step]: value });
}

/** Exchanges two values, each with its own layout. `first` comes first in the text. */
export function withSwap(text: string, first: Path, second: Path): string {
    const tree = treeOf(text);
    const a = tree && findNodeAtLocation(tree, first), b = tree && findNodeAtLocation(tree, second);
    if (!a || !b) return text;
    const textOf = (node: Node) => text.slice(node.offset, endOf(node));
    return splice(splice(text, b.offset, endOf(b), textOf(a)), a.offset, endOf(a), textOf(b));
}
