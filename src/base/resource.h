/* Files embedded at build time: word lists, the grammar, the schema, prompts, pages, weights. */
#pragma once

#include <stddef.h>

typedef struct {
    const char *path; /* From the repository's root, as "src/store/schema.sql". */
    const char *text; /* Aligned for any number. A zero byte follows its `size` bytes. */
    size_t size;
} Resource;

extern const Resource embedded_resources[];

/** NULL if none was embedded by that path. */
const Resource *resource_find(const char *path);
const char *resource_text(const char *path);

#ifdef __APPLE__
#define READ_ONLY_SECTION "__TEXT,__const"
#else
#define READ_ONLY_SECTION ".rodata"
#endif

/** For cmake/resources.cmake. The assembler copies megabytes at once, where a compiler would take
 *  seconds to parse them as a string. */
#define EMBED_FILE(name, file)                                                                 \
    __asm__(".pushsection " READ_ONLY_SECTION "\n.balign 8\n" #name ": .incbin \"" file "\"\n" \
            ".byte 0\n.popsection");                                                           \
    extern const char name[] __asm__(#name) __attribute__((visibility("hidden")))
