import com.google.protobuf.ByteString;
import com.google.protobuf.CodedOutputStream;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.DynamicMessage;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.Message;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.EnumSet;
import java.util.HexFormat;
import java.util.Map;
import java.util.Set;

/** Two inputs and tfpb's answers, as emit_cases.c writes them, held against Java's answers. */
final class Case {
  /** A difference that no rule explains. */
  static final class Disagreement extends Exception {
    private static final long serialVersionUID = 1;

    Disagreement(String what) {
      super(what);
    }
  }

  /** {@code canonical} is null where tfpb refused the input. */
  private record Input(ByteString bytes, ByteString canonical, String error) {}

  final Set<Rule> rulesUsed = EnumSet.noneOf(Rule.class);
  int accepted;
  int refused;
  boolean wasCompared;
  final boolean isEqual;

  private final Message empty;
  private final Descriptor type;
  private final Input first;
  private final Input second;
  private final boolean hashesAlike;
  private final ByteString merged;
  private final ByteString mergedFromBytes;

  Case(DataInputStream in, Map<String, Message> types) throws IOException {
    empty = types.get(read(in).toStringUtf8());
    type = empty.getDescriptorForType();
    first = new Input(read(in), read(in), read(in).toStringUtf8());
    second = new Input(read(in), read(in), read(in).toStringUtf8());
    isEqual = in.readBoolean();
    hashesAlike = in.readBoolean();
    merged = read(in);
    mergedFromBytes = read(in);
  }

  private static ByteString read(DataInputStream in) throws IOException {
    int length = in.readInt();
    return length < 0 ? null : ByteString.copyFrom(in.readNBytes(length));
  }

  void judge() throws IOException, Disagreement {
    Message a = judgeParse(first);
    Message b = judgeParse(second);
    boolean tookBoth = first.canonical != null && second.canonical != null;
    expect((mergedFromBytes != null) == tookBoth, "merging bytes accepts other input than parsing");
    if (a != null && b != null) {
      wasCompared = true;
      judgeMerge(a, b);
      judgeMergeFromBytes(a);
      judgeEquality(a, b);
    }
  }

  /** Java's message, or null unless both sides accept the input and can hold the same. */
  private Message judgeParse(Input input) throws IOException, Disagreement {
    Message message;
    try {
      message = empty.getParserForType().parseFrom(input.bytes.toByteArray());
    } catch (InvalidProtocolBufferException refusal) {
      if (input.canonical == null) {
        refused++;
      } else {
        expect(excuse(Rule.PROTO2_MAP_STRING, input.bytes), "only Java refuses: " + refusal);
      }
      return null;
    }
    if (input.canonical == null) {
      expect(excuseRefusal(input), "only tfpb refuses: " + input.error);
      return null;
    }
    accepted++;
    if (excuse(Rule.CLOSED_ENUM, input.bytes)) {
      return null;
    }
    if (!matches(message, input.canonical)) {
      message = parseAnotherWay(input.bytes, message);
      expectMatch("parse", message, input.canonical);
    }
    return message;
  }

  /** Where a rule applies, the answer of another of Java's parsers, which does follow the rule. */
  private Message parseAnotherWay(ByteString bytes, Message otherwise) throws IOException {
    boolean hasTenthByte = excuse(Rule.TENTH_BYTE, bytes);
    // The generated parser merges a map entry's value that comes twice, and so loses -0.0.
    if (excuse(Rule.ONEOF_RETURNS, bytes) || excuse(Rule.NEGATIVE_ZERO, bytes)) {
      ByteString settled = DynamicMessage.parseFrom(type, byteByByte(bytes)).toByteString();
      return empty.getParserForType().parseFrom(settled);
    }
    return hasTenthByte ? empty.getParserForType().parseFrom(byteByByte(bytes)) : otherwise;
  }

  /** The input has to hold the thing, and tfpb's error has to be about it. */
  private boolean excuseRefusal(Input input) {
    String error = input.error;
    return ((error.contains("tag is longer") || error.contains("field number is above"))
            && excuse(Rule.LONG_TAG, input.bytes))
        || (error.contains("runs past") && excuse(Rule.HUGE_LENGTH, input.bytes))
        || (error.contains("C0 80") && excuse(Rule.NUL_STAND_IN, input.bytes));
  }

  private void judgeMerge(Message a, Message b) throws IOException, Disagreement {
    Message result;
    try {
      result = a.toBuilder().mergeFrom(b).build();
    } catch (IllegalArgumentException thrown) {
      expect(excuseInEither(Rule.OPTIONAL_ENUM), "Java cannot merge: " + thrown);
      result = mergeBytes(a, b.toByteString());
    }
    if (!matches(result, merged)) {
      if (excuseInEither(Rule.NEGATIVE_ZERO)) {
        // Java does write and parse -0.0.
        result = mergeBytes(a, b.toByteString());
      }
      expectMatch("merge", result, merged);
    }
  }

  private Message mergeBytes(Message a, ByteString bytes) throws IOException {
    return empty.newBuilderForType().mergeFrom(a.toByteArray()).mergeFrom(bytes).build();
  }

  private void judgeMergeFromBytes(Message a) throws IOException, Disagreement {
    Message result = mergeBytes(a, second.bytes);
    if (!matches(result, mergedFromBytes)) {
      result = parseAnotherWay(a.toByteString().concat(second.bytes), result);
      expectMatch("merge from bytes", result, mergedFromBytes);
    }
  }

  /** Each rule makes tfpb stricter than Java, and needs a real difference in the bytes. */
  private void judgeEquality(Message a, Message b) throws IOException, Disagreement {
    expect(hashesAlike == isEqual, "tfpb's hash and equality differ");
    if (a.equals(b) == isEqual) {
      return;
    }
    expect(!isEqual, "only tfpb finds them equal");
    if (bytesOf(a).equals(bytesOf(b))) {
      Reorder sort = Reorder.UNKNOWN_BY_NUMBER;
      expect(
          !sort.apply(type, first.canonical).equals(sort.apply(type, second.canonical)),
          "only Java finds them equal");
      rulesUsed.add(Rule.UNKNOWN_EQUALITY);
    } else {
      expect(excuseInEither(Rule.NAN_BITS), "only Java finds them equal, yet writes them apart");
    }
  }

  private boolean excuseInEither(Rule rule) {
    return excuse(rule, first.canonical) || excuse(rule, second.canonical);
  }

  private boolean excuse(Rule rule, ByteString bytes) {
    boolean applies = Scan.of(type, bytes).contains(rule);
    if (applies) {
      rulesUsed.add(rule);
    }
    return applies;
  }

  /** Whether the bytes are Java's, once both are in an order that the other side can give. */
  private boolean matches(Message message, ByteString ours) throws IOException {
    if (ours == null) {
      return false;
    }
    ByteString java = bytesOf(message);
    ByteString javaSorted = Reorder.MAP_KEYS.apply(type, java);
    if (!javaSorted.equals(ours)) {
      if (!javaSorted.equals(Reorder.UNKNOWN_BY_NUMBER_AND_WIRE_TYPE.apply(type, ours))) {
        return false;
      }
      rulesUsed.add(Rule.UNKNOWN_ORDER);
    }
    if (!javaSorted.equals(java)) {
      rulesUsed.add(Rule.MAP_ORDER);
    }
    return true;
  }

  private void expectMatch(String operation, Message message, ByteString ours)
      throws IOException, Disagreement {
    if (!matches(message, ours)) {
      throw new Disagreement(
          operation + " differs\n  Java: " + hex(bytesOf(message)) + "\n  tfpb: " + hex(ours));
    }
  }

  private static void expect(boolean condition, String otherwise) throws Disagreement {
    if (!condition) {
      throw new Disagreement(otherwise);
    }
  }

  private static ByteString bytesOf(Message message) throws IOException {
    byte[] bytes = new byte[message.getSerializedSize()];
    CodedOutputStream out = CodedOutputStream.newInstance(bytes);
    out.useDeterministicSerialization();
    message.writeTo(out);
    return ByteString.copyFrom(bytes);
  }

  /** Keeps Java's parser off its fast path. */
  private static InputStream byteByByte(ByteString bytes) {
    return new ByteArrayInputStream(bytes.toByteArray()) {
      @Override
      public synchronized int read(byte[] buffer, int offset, int length) {
        return super.read(buffer, offset, Math.min(length, 1));
      }
    };
  }

  private static String hex(ByteString bytes) {
    return bytes == null ? "(failed)" : HexFormat.of().formatHex(bytes.toByteArray());
  }

  @Override
  public String toString() {
    return "  type: %s\n  first: %s\n  second: %s"
        .formatted(type.getFullName(), hex(first.bytes), hex(second.bytes));
  }
}
