const down = (depth) => down(depth + 1) + 1;

const verdict = "{{verdict}}";
if (verdict === "stack-overflow") console.log(down(0));
if (verdict === "memory-limit") console.log(Array.from({ length: 1500 }, () => new Uint8Array(1 << 20).fill(1)).length);
for (let i = 0; i < 100; i++) console.log("x".repeat(100000));
