import assert from 'node:assert/strict';
import { test } from 'node:test';

import { withSwap, withValue } from '../src/project/json_text';

void test('a change to JSON text leaves the layout and the comments around it', () => {
    const text = '{\n  "a": 1, // one\n  "b": [1, 2],\n  "c": 3\n}';
    assert.equal(withValue(text, ['a'], 5), '{\n  "a": 5, // one\n  "b": [1, 2],\n  "c": 3\n}');
    assert.equal(withValue(text, ['b', 2], 3), '{\n  "a": 1, // one\n  "b": [1, 2, 3],\n  "c": 3\n}');
    assert.equal(withValue(text, ['d', 'e'], 4), '{\n  "a": 1, // one\n  "b": [1, 2],\n  "c": 3,\n  "d": {"e": 4}\n}');
    assert.equal(withValue(text, ['b'], undefined), '{\n  "a": 1, // one\n  "c": 3\n}');
    assert.equal(withValue(text, ['c'], undefined), '{\n  "a": 1, // one\n  "b": [1, 2]\n}');
    assert.equal(withSwap(text, ['b', 0], ['b', 1]), '{\n  "a": 1, // one\n  "b": [2, 1],\n  "c": 3\n}');
});

void test('text that is not a JSON object is left alone', () => {
    for (const text of ['{"a": ', '[1]', '['.repeat(100_000)]) assert.equal(withValue(text, ['a'], 1), text);
});
