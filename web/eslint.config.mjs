import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import typescript from 'typescript-eslint';

export default defineConfig(js.configs.recommended, typescript.configs.recommendedTypeChecked, {
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
        eqeqeq: 'error',
        // A user's text stays text.
        'no-restricted-properties': ['error',
            ...['innerHTML', 'outerHTML', 'insertAdjacentHTML'].map((property) => ({ property }))],
    },
});
