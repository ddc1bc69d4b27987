// Prints what Khronos's validator finds wrong with each file, as JSON.
const fs = require("fs");
const validator = require("gltf-validator");

const WARNING = 1;

async function faults(path) {
    const report = await validator.validateBytes(new Uint8Array(fs.readFileSync(path)));
    return report.issues.messages.filter((message) => message.severity <= WARNING).slice(0, 10);
}

Promise.all(process.argv.slice(2).map(faults)).then((all) => console.log(JSON.stringify(all.flat())));
