// The parts of Scratch's engine that a project needs when nobody is watching.
"use strict";

const Module = require("module");
const path = require("path");

const fromEngine = Module.createRequire(path.join(process.env.PLAYGRADE_ENGINE, "package.json"));
const fromVm = (file) => fromEngine(`./node_modules/scratch-vm/src/${file}`);

// Costumes are never drawn, and loading their renderer takes longer than all the rest.
const renderer = fromEngine.resolve("scratch-svg-renderer");
require.cache[renderer] = { id: renderer, loaded: true, exports: {} };

module.exports = {
  Cast: fromVm("util/cast"),
  Runtime: fromVm("engine/runtime"),
  deserializers: { 2: fromVm("serialization/sb2"), 3: fromVm("serialization/sb3") },
  fromEngine,
};

fromEngine("minilog").disable();
