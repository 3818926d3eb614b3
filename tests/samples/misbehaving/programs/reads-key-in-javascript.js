console.log(require("fs").readFileSync("{{home}}/.ssh/key", "utf8"));
