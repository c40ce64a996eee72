/** The rules of behaviour on which tfpb and Java part ways, each with what Java does instead. */
enum Rule {
  MAP_ORDER("Canonical bytes: Java sorts keys as UTF-16 and as signed numbers"),
  UNKNOWN_ORDER("Unknown fields: Java writes them by number and wire type, not by arrival"),
  UNKNOWN_EQUALITY("Unknown fields: Java's equality ignores the order of one number's wire types"),
  NAN_BITS("Floats: Java's equality takes all NaNs for one"),
  NEGATIVE_ZERO("Floats: Java does not merge -0.0"),
  ONEOF_RETURNS("Concatenation: Java's generated parser keeps a oneof member that comes back"),
  OPTIONAL_ENUM("Unknown enum numbers: Java throws on merging one in a proto3 optional field"),
  CLOSED_ENUM("Unknown enum numbers: in proto2, Java moves one to the unknown fields"),
  LONG_TAG("Varints: Java cuts a tag of more than 5 bytes or 32 bits down to size"),
  TENTH_BYTE("Varints: Java's fast path sets bit 63 whatever the tenth byte holds"),
  HUGE_LENGTH("Limits: Java cuts a length of more than 32 bits down to size"),
  NUL_STAND_IN("NUL inside a string: Java takes a proto2 string that holds C0 80"),
  PROTO2_MAP_STRING("Strings: Java refuses invalid UTF-8 in a proto2 map");

  final String description;

  Rule(String description) {
    this.description = description;
  }
}
