// scripts/lint chooses the files.
'use strict';

const js = require('@eslint/js');
const globals = require('globals');

module.exports = [
  js.configs.recommended,
  {
    languageOptions: { sourceType: 'commonjs' },
    rules: {
      eqeqeq: ['error', 'smart'],
      'no-empty': ['error', { allowEmptyCatch: true }],
      'no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
      'no-var': 'error',
      'prefer-const': ['error', { destructuring: 'all' }],
    },
  },
  { ignores: ['**/assets/**'], languageOptions: { globals: globals.node } },
  { files: ['**/assets/**/*.js'], languageOptions: { sourceType: 'script', globals: globals.browser } },
];
