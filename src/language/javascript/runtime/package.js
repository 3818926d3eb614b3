// Stands in for the package that its folder is named after.
module.exports = globalThis[Symbol.for('gradewright')][require('path').basename(__dirname)];
