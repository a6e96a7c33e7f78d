// Elements are made here and never from markup, so a user's text stays text.
import type { Problem } from '../core/protocol';

export type Child = Node | string | false | undefined;

/** `properties` are the element's own, except that a name with a hyphen is an attribute. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
    tag: Tag,
    properties: Partial<HTMLElementTagNameMap[Tag]> & Record<`${string}-${string}`, string> = {},
    ...children: Child[]
): HTMLElementTagNameMap[Tag] {
    const made = document.createElement(tag);
    for (const [name, value] of Object.entries(properties)) {
        if (name.includes('-')) made.setAttribute(name, value as string);
        else Object.assign(made, { [name]: value as unknown });
    }
    made.append(...children.filter((child) => child !== false && child !== undefined));
    return made;
}

export function byId<Kind extends HTMLElement>(id: string, kind: new () => Kind): Kind {
    const found = document.getElementById(id);
    if (!(found instanceof kind)) throw new Error(`the page lacks #${id}`);
    return found;
}

export function button(text: string, onClick: () => unknown, label = text): HTMLButtonElement {
    return element('button', { type: 'button', onclick: onClick, title: label, 'aria-label': label }, text);
}

export function pressed(target: HTMLButtonElement, isPressed: boolean): HTMLButtonElement {
    target.ariaPressed = String(isPressed);
    return target;
}

export function problemNote({ kind, message, hint }: Problem, place?: string): HTMLElement {
    return element('p', { className: `problem ${kind}` },
        !!place && element('code', {}, place), message, !!hint && element('span', {}, hint));
}

const drawn = new WeakMap<HTMLElement, string>();

/** Fills the container anew if `inputs` have changed. The focus, and a half-typed value, stay. */
export function redraw(container: HTMLElement, inputs: unknown, make: () => Child[]): void {
    const signature = JSON.stringify(inputs);
    if (drawn.get(container) === signature) return;
    drawn.set(container, signature);
    const old = container.contains(document.activeElement) ? document.activeElement : null;
    if (old instanceof HTMLInputElement || old instanceof HTMLTextAreaElement) old.onchange = null;
    container.replaceChildren(...make().filter((child) => child !== false && child !== undefined));
    const fresh = old && [...container.querySelectorAll<HTMLElement>('[aria-label]')].find(
        (each) => each.ariaLabel === old.ariaLabel);
    fresh?.focus({ preventScroll: true });
    if (old instanceof HTMLElement && old.dataset.typed !== undefined && fresh)
        Object.assign(fresh, { value: old.dataset.typed }).dataset.typed = old.dataset.typed;
}

/** Shows a modal dialog, which goes when it is closed. */
export function openDialog(title: string, ...children: Child[]): HTMLDialogElement {
    const dialog: HTMLDialogElement = element('dialog', { 'aria-label': title, onclose: () => { dialog.remove(); } },
        element('div', {},
            element('header', {}, element('h2', {}, title), button('Close', () => { dialog.close(); })), ...children));
    dialog.onclick = ({ target }) => { if (target === dialog) dialog.close(); };
    document.body.append(dialog);
    dialog.showModal();
    return dialog;
}

/** Undefined if the user closes the dialog. */
export function choose(title: string, choices: string[]): Promise<string | undefined> {
    return new Promise((resolve) => {
        const dialog: HTMLDialogElement = openDialog(title, element('div', { className: 'choices' },
            ...choices.map((choice) => button(choice, () => { resolve(choice); dialog.close(); }))));
        dialog.addEventListener('close', () => { resolve(undefined); });
    });
}
