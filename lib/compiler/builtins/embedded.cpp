// Puts the packed built-in library into read-only data, where only the pages that are used get loaded.

asm(".pushsection .rodata.weft_builtin_archive, \"a\"\n"
    ".globl weft_builtin_archive\n"
    ".hidden weft_builtin_archive\n"
    ".balign 16\n"
    "weft_builtin_archive:\n"
    ".incbin \"" WEFT_ARCHIVE_PATH
    "\"\n"
    ".popsection\n");
