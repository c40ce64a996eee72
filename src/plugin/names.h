/* The C names that protoc-c makes of names in a .proto file. The results are in the pool. */
#ifndef TFPB_PLUGIN_NAMES_H
#define TFPB_PLUGIN_NAMES_H

/* "tensorflow" and "AttrValue" give "tensorflow.AttrValue". The scope may be "". */
char *full_name_of(const char *scope, const char *name);

/* "tensorflow.AttrValue" gives "Tensorflow__AttrValue". A leading dot is ignored. */
char *type_name_of(const char *full_name);

/* The same gives "tensorflow__attr_value". */
char *prefix_of(const char *full_name);

/* A field's member in its struct. */
char *member_name_of(const char *field_name);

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
