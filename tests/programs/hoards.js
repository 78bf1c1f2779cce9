const hoard = Array.from({ length: 300 }, () => new Array(2 ** 17).fill(0.5));
require("node:readline")
  .createInterface({ input: process.stdin })
  .on("line", () => console.log("ok", hoard.length));
