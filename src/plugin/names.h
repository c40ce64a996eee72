/* The C names that protoc-c makes of names in a .proto file. The results are in the pool. */
#ifndef TFPB_PLUGIN_NAMES_H
#define TFPB_PLUGIN_NAMES_H

#include <tfpb/type.h>

/* "tensorflow.AttrValue" gives "Tensorflow__AttrValue". */
char *type_name_of(const char *full_name);

/* The same gives "tensorflow__attr_value". */
char *prefix_of(const char *full_name);

/* Of C++98, with its operator names: those that protoc-c avoids. */
bool is_keyword(const char *name);

/* Those that protoc-c leaves as they are, with the names that GNU C takes by default. */
bool is_unescaped_keyword(const char *name);

/* A field's member in its struct. */
char *member_of(const tfpb_field *field);

/* Its has_<field>, n_<field> or <oneof>_case, or NULL. */
char *state_member_of(const tfpb_field *field);

/* The type of one value: a number, char, or a struct. */
const char *c_type_of(const tfpb_field *field);

/* The member of tfpb_value that holds one. */
const char *value_member_of(const tfpb_field *field);

/* "a/b.proto" gives "a/b". */
char *stem_of(const char *path);

/* "a/b.proto" gives "a_b__file". */
char *file_symbol_of(const char *path);

/* "a/b.proto" gives "TFPB_A_B__FILE_H". */
char *include_guard_of(const char *path);

char *lower_case(const char *text);
char *upper_case(const char *text);

/* A C string literal. */
char *literal_of(const char *text);

#endif
