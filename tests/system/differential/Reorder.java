import com.google.protobuf.ByteString;
import com.google.protobuf.CodedInputStream;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.DynamicMessage;
import com.google.protobuf.WireFormat;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Sorts one kind of field in a writer's output, at every depth, and changes nothing else. */
enum Reorder {
  /** Numbers by value and strings by bytes. */
  MAP_KEYS,
  UNKNOWN_BY_NUMBER,
  /** As Java writes them. */
  UNKNOWN_BY_NUMBER_AND_WIRE_TYPE;

  /** Varints, fixed32, fixed64, bytes, groups. */
  private static final List<Integer> JAVA_WIRE_ORDER = List.of(0, 5, 1, 2, 3);

  /** An encoded field. {@code known} is null for an unknown one. */
  private record Piece(int tag, FieldDescriptor known, Object key, ByteString bytes) {}

  ByteString apply(Descriptor type, ByteString bytes) throws IOException {
    List<Piece> pieces = new ArrayList<>();
    CodedInputStream in = bytes.newCodedInput();
    while (!in.isAtEnd()) {
      pieces.add(read(type, in, bytes));
    }
    for (int start = 0, end; start < pieces.size(); start = end) {
      FieldDescriptor known = pieces.get(start).known;
      for (end = start; end < pieces.size() && pieces.get(end).known == known; ) {
        end++;
      }
      if (this == MAP_KEYS ? known != null && known.isMapField() : known == null) {
        pieces.subList(start, end).sort(order(known));
      }
    }
    return ByteString.copyFrom(pieces.stream().map(Piece::bytes).toList());
  }

  private Piece read(Descriptor type, CodedInputStream in, ByteString all) throws IOException {
    int start = in.getTotalBytesRead();
    int tag = in.readTag();
    int tagSize = in.getTotalBytesRead() - start;
    FieldDescriptor known = known(type, tag);
    if (known != null && known.getType() == FieldDescriptor.Type.MESSAGE) {
      ByteString content = in.readBytes();
      ByteString head = all.substring(start, in.getTotalBytesRead() - content.size());
      ByteString sorted = apply(known.getMessageType(), content);
      return new Piece(tag, known, key(known, content), head.concat(sorted));
    }
    in.skipField(tag);
    ByteString whole = all.substring(start, in.getTotalBytesRead());
    if (WireFormat.getTagWireType(tag) == WireFormat.WIRETYPE_START_GROUP) {
      int endTag = whole.size() - tagSize;
      ByteString sorted = apply(null, whole.substring(tagSize, endTag));
      whole = whole.substring(0, tagSize).concat(sorted).concat(whole.substring(endTag));
    }
    return new Piece(tag, known, null, whole);
  }

  /** The field that a tag sets, or null if the tag starts an unknown field. */
  static FieldDescriptor known(Descriptor type, int tag) {
    FieldDescriptor field = type == null ? null : type.findFieldByNumber(tag >>> 3);
    int wireType = WireFormat.getTagWireType(tag);
    boolean fits =
        field != null
            && (wireType == field.getLiteType().getWireType()
                || (field.isPackable() && wireType == WireFormat.WIRETYPE_LENGTH_DELIMITED));
    return fits ? field : null;
  }

  private Object key(FieldDescriptor field, ByteString entry) throws IOException {
    if (this != MAP_KEYS || !field.isMapField()) {
      return null;
    }
    CodedInputStream in = entry.newCodedInput();
    in.skipField(in.readTag());
    Descriptor type = field.getMessageType();
    return DynamicMessage.parseFrom(type, entry.substring(0, in.getTotalBytesRead()))
        .getField(type.findFieldByNumber(1));
  }

  private Comparator<Piece> order(FieldDescriptor map) {
    Comparator<Piece> byNumber = Comparator.comparing(piece -> piece.tag >>> 3);
    return switch (this) {
      case MAP_KEYS -> Comparator.comparing(Piece::key, keyOrder(map));
      case UNKNOWN_BY_NUMBER -> byNumber;
      case UNKNOWN_BY_NUMBER_AND_WIRE_TYPE ->
          byNumber.thenComparing(piece -> JAVA_WIRE_ORDER.indexOf(piece.tag & 7));
    };
  }

  private static Comparator<Object> keyOrder(FieldDescriptor map) {
    return switch (map.getMessageType().findFieldByNumber(1).getType()) {
      case STRING ->
          Comparator.comparing(
              key -> ByteString.copyFromUtf8((String) key),
              ByteString.unsignedLexicographicalComparator());
      case BOOL -> Comparator.comparing(key -> (Boolean) key);
      case UINT32, FIXED32, UINT64, FIXED64 ->
          Comparator.comparing(key -> ((Number) key).longValue(), Long::compareUnsigned);
      default -> Comparator.comparing(key -> ((Number) key).longValue());
    };
  }
}
