/* What every test program has. Tests run from the project's root. */
#ifndef TESTS_SUPPORT_TEST_H
#define TESTS_SUPPORT_TEST_H

#include <check.h>
#include <string.h>
#include <tfpb/tfpb.h>

#define LENGTH_OF(array) (sizeof(array) / sizeof((array)[0]))

#ifdef _WIN32
#define NULL_DEVICE "NUL"
#define HAS_SH false /* for popen */
#else
#define NULL_DEVICE "/dev/null"
#define HAS_SH true
#endif

/* For tests that work through gigabytes. Other machines are often emulated. */
#ifdef __x86_64__
#define IS_FAST_MACHINE true
#else
#define IS_FAST_MACHINE false
#endif

/* Each test file defines this; main runs it. */
Suite *test_suite(void);

/* A fresh arena for each test of a case from add_case. */
extern tfpb_arena *arena;

/* Adds a case with the arena fixture, and a timeout that allows for sanitizers and emulators. */
TCase *add_case(Suite *suite, const char *name);

/* These put their result in `arena`, and fail the test if they cannot. */
ProtobufCBinaryData from_hex(const char *hex);
const char *to_hex(ProtobufCBinaryData bytes);
ProtobufCBinaryData read_test_file(const char *path);
void *parse_hex(const tfpb_type *type, const char *hex);
void *parse_text(const tfpb_type *type, const char *text);
const char *canonical_hex(const tfpb_type *type, const void *message);

#endif
