import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.GeneratedMessageV3;
import com.google.protobuf.Message;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Usage: emit_cases SEED COUNT | java Judge CLASS_DIRECTORY COUNT
 *
 * <p>Prints the disagreements and how often each rule was needed, and fails on any disagreement.
 */
final class Judge {
  private static final int MOST_SHOWN = 5;

  private final Map<String, Message> types = new HashMap<>();
  private final Map<Rule, Integer> uses = new EnumMap<>(Rule.class);
  private long accepted;
  private long refused;
  private long compared;
  private long equal;
  private long disagreements;

  public static void main(String[] arguments) throws IOException, ReflectiveOperationException {
    Judge judge = new Judge();
    judge.loadGeneratedTypes(Path.of(arguments[0]));
    judge.loadRuntimeTypes();
    long count = Long.parseLong(arguments[1]);
    DataInputStream in = new DataInputStream(new BufferedInputStream(System.in, 1 << 16));
    for (long i = 0; i < count; i++) {
      judge.hear(i, new Case(in, judge.types));
    }
    judge.report(count);
    System.exit(judge.disagreements == 0 && judge.compared > 0 ? 0 : 1);
  }

  private void load(String className) throws ReflectiveOperationException {
    Class<?> loaded = Class.forName(className, false, Judge.class.getClassLoader());
    if (loaded.getSuperclass() == GeneratedMessageV3.class) {
      Message empty = (Message) loaded.getMethod("getDefaultInstance").invoke(null);
      types.put(empty.getDescriptorForType().getFullName(), empty);
    }
  }

  private void loadGeneratedTypes(Path directory) throws IOException, ReflectiveOperationException {
    try (Stream<Path> files = Files.walk(directory)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        load(directory.relativize(file).toString().replaceAll("\\.class$", "").replace('/', '.'));
      }
    }
  }

  private void loadRuntimeTypes() throws ReflectiveOperationException {
    for (String name : "Any Duration Empty FieldMask ListValue Struct Timestamp Value".split(" ")) {
      load("com.google.protobuf." + name);
    }
    for (Descriptor wrapper : com.google.protobuf.WrappersProto.getDescriptor().getMessageTypes()) {
      load("com." + wrapper.getFullName());
    }
  }

  private void hear(long index, Case heard) throws IOException {
    try {
      heard.judge();
    } catch (Case.Disagreement disagreement) {
      if (disagreements++ < MOST_SHOWN) {
        System.out.printf("case %d: %s%n%s%n", index, disagreement.getMessage(), heard);
      }
      return;
    }
    accepted += heard.accepted;
    refused += heard.refused;
    compared += heard.wasCompared ? 1 : 0;
    equal += heard.wasCompared && heard.isEqual ? 1 : 0;
    heard.rulesUsed.forEach(rule -> uses.merge(rule, 1, Integer::sum));
  }

  private void report(long count) {
    System.out.printf("%9d cases of two inputs each, over %d types%n", count, types.size());
    System.out.printf("%9d inputs accepted by both, and %d refused by both%n", accepted, refused);
    System.out.printf("%9d pairs merged and compared, %d of them equal%n", compared, equal);
    System.out.println("Cases in which a rule explains a difference:");
    for (Rule rule : Rule.values()) {
      System.out.printf("%9d %s%n", uses.getOrDefault(rule, 0), rule.description);
    }
    System.out.printf("%9d disagreements%n", disagreements);
  }
}
