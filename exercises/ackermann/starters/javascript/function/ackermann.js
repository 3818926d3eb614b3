// {{title}}
function {{function}}(m, n) {
  // TODO: return ack(m, n), using recursion.
  return 0;
}
