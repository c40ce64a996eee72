/* The version, the limits, and the macros that the other headers share. */
#ifndef TFPB_BASE_H
#define TFPB_BASE_H

#include <protobuf-c/protobuf-c.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define TFPB_VERSION "0.2.0"

/* Generated code compiles only against the number that its plugin was built with. */
#define TFPB_GENERATED_CODE_VERSION 2

/* The largest message in bytes, in any format: 2 GiB - 1. */
#define TFPB_MAX_SIZE ((size_t)INT32_MAX)

/* Levels of nesting below the top message, counting map entries and groups. An option named
 * max_depth is at most TFPB_MAX_DEPTH. Its 0 means TFPB_DEFAULT_DEPTH for readers and writers, and
 * TFPB_MAX_DEPTH for all else. */
#define TFPB_DEFAULT_DEPTH 100
#define TFPB_MAX_DEPTH 1000

/* The most that a reader grows an arena by, for input of this size: 256 MiB and 32 times as much.
 * An option named max_memory replaces it, and so does an arena's own limit. */
#define TFPB_DEFAULT_MEMORY(input_size) ((UINT64_C(256) << 20) + UINT64_C(32) * (input_size))

/* Ends a struct that may gain members without changing its size. Leave it zero. */
#define TFPB_SPARE(words) void *spare[words]

/* No header that a program includes uses an extension of C but through these. */
#ifdef __GNUC__
#define TFPB_PRAGMA_(text) _Pragma(#text)
#define TFPB_ATTRIBUTE_(attribute) __attribute__((attribute))
#else
#define TFPB_PRAGMA_(text)
#define TFPB_ATTRIBUTE_(attribute)
#endif

/* What these enclose is all that the library exports. */
#define TFPB_BEGIN_DECLS PROTOBUF_C__BEGIN_DECLS TFPB_PRAGMA_(GCC visibility push(default))
#define TFPB_END_DECLS TFPB_PRAGMA_(GCC visibility pop) PROTOBUF_C__END_DECLS

/* These enclose a generated header, which has accessors for deprecated fields too. */
#define TFPB_BEGIN_GENERATED                                                                       \
    PROTOBUF_C__BEGIN_DECLS TFPB_PRAGMA_(GCC diagnostic push)                                      \
        TFPB_PRAGMA_(GCC diagnostic ignored "-Wdeprecated-declarations")
#define TFPB_END_GENERATED TFPB_PRAGMA_(GCC diagnostic pop) PROTOBUF_C__END_DECLS

#define TFPB_MUST_USE TFPB_ATTRIBUTE_(warn_unused_result)

/* Formats are standard C's. To GCC for Windows, `printf` means an older dialect. */
#if defined(_WIN32) && !defined(__clang__)
#define TFPB_PRINTF(index, first) TFPB_ATTRIBUTE_(format(gnu_printf, index, first))
#else
#define TFPB_PRINTF(index, first) TFPB_ATTRIBUTE_(format(printf, index, first))
#endif

TFPB_BEGIN_DECLS

/* The version of the library that is running, as a static string. */
const char *tfpb_version(void);

TFPB_END_DECLS

#endif
