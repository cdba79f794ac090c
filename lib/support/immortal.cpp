// Keeps a shared library's static objects alive to the very end of the process, because the host's exit handlers and
// our own threads may still use them. The linker sends the library's requests for destruction here.

extern "C" int __wrap___cxa_atexit(void (* /*destructor*/)(void*), void* /*object*/, void* /*library*/) { return 0; }
