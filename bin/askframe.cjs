#!/usr/bin/env node
// CommonJS, because loading an ES module starts libuv's pool, and its size can only be set before that.
process.env.UV_THREADPOOL_SIZE ||= "16";
import("../dist/askframe.js");
