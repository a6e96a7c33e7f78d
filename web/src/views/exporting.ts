// The ROM, the scene and a link, to take away.
import { failure } from '../core/protocol';
import { subjectOf } from '../problems';
import { fragmentOf } from '../project/link';
import { nameOf, pruned, textOf } from '../project/project';
import type { Studio } from '../studio';
import { button, byId, element, openDialog } from './dom';

function download(name: string, contents: BlobPart): void {
    const href = URL.createObjectURL(new Blob([contents], { type: 'application/octet-stream' }));
    element('a', { href, download: name }).click();
    setTimeout(() => { URL.revokeObjectURL(href); }, 60_000);
}

/** As typed, if the command line needs nothing else to make the same ROM. Otherwise the C's text. */
function sceneText(studio: Studio): string {
    const { project, description, namedFiles, problems } = studio;
    const standsAlone = namedFiles.length === 0 && !problems.some((problem) => subjectOf(problem).path[0] === 'engine');
    return studio.isDescribed && description && !standsAlone ? description.inlined : textOf(project, project.scene);
}

async function showLink(studio: Studio): Promise<void> {
    const project = studio.isDescribed ? pruned(studio.project, studio.namedFiles) : studio.project;
    const link = location.href.replace(/#.*/, '') + (await fragmentOf(project));
    const field = element('input', { value: link, readOnly: true, 'aria-label': 'Link' });
    const copy = button('Copy', () => {
        field.select();
        Promise.resolve().then(() => navigator.clipboard.writeText(link)).then(
            () => { copy.textContent = 'Copied'; },
            () => { studio.tell(failure('the browser did not allow copying', 'copy the selected link yourself')); });
    });
    openDialog('A link to this scene', element('div', { className: 'link' }, field, copy),
        element('p', {}, `The scene and its files are in the link itself (${link.length} characters). Nothing is uploaded.`),
        location.protocol === 'file:' && element('p', {},
            'This page is a file on your computer. Someone else can put the part from # on after the address of their own copy.'));
    field.select();
}

export function offerExports(studio: Studio): void {
    const stem = () => nameOf(studio.project.scene).replace(/\.\w+$/, '');
    const rom = byId('save-rom', HTMLButtonElement), scene = byId('save-scene', HTMLButtonElement);
    rom.onclick = () => { if (studio.cartridge) download(`${stem()}.bin`, new Uint8Array(studio.cartridge.rom.bytes)); };
    scene.onclick = () => { download(`${stem()}.json`, sceneText(studio)); };
    byId('share', HTMLButtonElement).onclick = () => void showLink(studio);
    studio.subscribe(() => {
        rom.disabled = !studio.cartridge;
        scene.disabled = studio.isBusy && !studio.isDescribed;
    });
}
