import com.google.protobuf.ByteString;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Descriptors.FieldDescriptor.Type;
import com.google.protobuf.Descriptors.FileDescriptor;
import com.google.protobuf.Descriptors.OneofDescriptor;
import com.google.protobuf.WireFormat;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** Finds, in encoded bytes, the very things that a {@link Rule} is about. */
final class Scan {
  /** What one message has held so far, over all the pieces that it comes in. */
  private static final class History {
    final Map<FieldDescriptor, History> children = new HashMap<>();
    final Map<OneofDescriptor, FieldDescriptor> members = new HashMap<>();
  }

  private final Set<Rule> found = EnumSet.noneOf(Rule.class);

  /** What there is up to the first place where Java too would stop. */
  static Set<Rule> of(Descriptor type, ByteString bytes) {
    Scan scan = new Scan();
    try {
      ByteBuffer in = bytes.asReadOnlyByteBuffer().order(ByteOrder.LITTLE_ENDIAN);
      scan.fields(type, new History(), in);
    } catch (BufferUnderflowException | IndexOutOfBoundsException malformed) {
      // The rest has no meaning.
    }
    return scan.found;
  }

  private void note(boolean condition, Rule rule) {
    if (condition) {
      found.add(rule);
    }
  }

  private static long varint(ByteBuffer in) {
    long value = 0;
    for (int shift = 0; shift < 64; shift += 7) {
      byte next = in.get();
      value |= (long) (next & 0x7f) << shift;
      if (next >= 0) {
        return value;
      }
    }
    throw new BufferUnderflowException();
  }

  private void fields(Descriptor type, History past, ByteBuffer in) {
    while (in.hasRemaining()) {
      int start = in.position();
      long tag = varint(in);
      note(in.position() - start > 5 || tag >>> 32 != 0, Rule.LONG_TAG);
      FieldDescriptor field = Reorder.known(type, (int) tag);
      int wireType = (int) tag & 7;
      if (field != null && field.getContainingOneof() != null) {
        FieldDescriptor previous = past.members.put(field.getContainingOneof(), field);
        note(previous != field && past.children.containsKey(field), Rule.ONEOF_RETURNS);
      }
      if (wireType == WireFormat.WIRETYPE_END_GROUP) {
        return;
      } else if (wireType == WireFormat.WIRETYPE_START_GROUP) {
        fields(null, past, in);
      } else if (wireType == WireFormat.WIRETYPE_LENGTH_DELIMITED) {
        long length = varint(in);
        note(length >>> 32 != 0, Rule.HUGE_LENGTH);
        ByteBuffer content = in.slice(in.position(), (int) length).order(in.order());
        in.position(in.position() + (int) length);
        content(field, past, content);
      } else {
        number(field, wireType, in);
      }
    }
  }

  private void number(FieldDescriptor field, int wireType, ByteBuffer in) {
    int start = in.position();
    if (wireType == WireFormat.WIRETYPE_VARINT) {
      int value = (int) varint(in);
      if (field != null && field.hasOptionalKeyword() && field.getType() == Type.ENUM) {
        boolean isClosed = field.getFile().getSyntax() == FileDescriptor.Syntax.PROTO2;
        note(
            field.getEnumType().findValueByNumber(value) == null,
            isClosed ? Rule.CLOSED_ENUM : Rule.OPTIONAL_ENUM);
      }
      note(in.position() - start == 10 && (in.get(start + 9) & 1) == 0, Rule.TENTH_BYTE);
      return;
    }
    double value = wireType == WireFormat.WIRETYPE_FIXED32 ? in.getFloat() : in.getDouble();
    if (field != null && (field.getType() == Type.FLOAT || field.getType() == Type.DOUBLE)) {
      note(Double.isNaN(value), Rule.NAN_BITS);
      note(!field.isRepeated() && Double.compare(value, -0.0) == 0, Rule.NEGATIVE_ZERO);
    }
  }

  private void content(FieldDescriptor field, History past, ByteBuffer in) {
    if (field == null) {
      return;
    }
    if (field.getType() == Type.MESSAGE) {
      History child =
          field.isRepeated()
              ? new History()
              : past.children.computeIfAbsent(field, unseen -> new History());
      fields(field.getMessageType(), child, in);
    } else if (field.isPackable()) {
      while (in.hasRemaining()) {
        number(field, field.getLiteType().getWireType(), in);
      }
    } else if (field.getType() == Type.STRING
        && field.getFile().getSyntax() == FileDescriptor.Syntax.PROTO2) {
      ByteString text = ByteString.copyFrom(in);
      note(text.toString(StandardCharsets.ISO_8859_1).contains("\u00c0\u0080"), Rule.NUL_STAND_IN);
      boolean isInMap = field.getContainingType().getOptions().getMapEntry();
      note(isInMap && !text.isValidUtf8(), Rule.PROTO2_MAP_STRING);
    }
  }
}
