# check-differential: runs random cases through tfpb and through the classes that protoc generates
# for Java, and fails on any disagreement that no rule of behaviour explains.
DIFFERENTIAL_CASES ?= 30000
DIFFERENTIAL_SEED ?= 1
PROTOBUF_JAR ?= /usr/share/java/protobuf.jar

DIFFERENTIAL := $(BUILD)/tests/system/differential
DIFFERENTIAL_OBJECTS := $(call objects,$(wildcard tests/system/differential/*.c))
JAVAC := javac -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1

DEV_PACKAGES += default-jdk-headless libprotobuf-java

.PHONY: check-differential
$(DIFFERENTIAL)/schema.stamp: $(addprefix proto/,$(PROTOS)) tests/data/schemas/kinds.proto
	@rm -rf $(@D)/java $(@D)/schema && mkdir -p $(@D)/java
	@$(PROTOC) -Iproto -I$(PROTOBUF_INCLUDE) -Itests/data/schemas --java_out=$(@D)/java \
		$(PROTOS) kinds.proto
	$(call say,javac)$(JAVAC) -g:none -nowarn -cp $(PROTOBUF_JAR) -d $(@D)/schema \
		$$(find $(@D)/java -name '*.java')
	@touch $@

$(DIFFERENTIAL)/judge/Judge.class: $(wildcard tests/system/differential/*.java)
	$(call say,javac)$(JAVAC) -Xlint:all -Werror -cp $(PROTOBUF_JAR) -d $(@D) $^

$(DIFFERENTIAL)/emit_cases: $(DIFFERENTIAL_OBJECTS) \
		$(call objects,tests/support/random_message.c tests/support/run_time_types.c) \
		$(KINDS_OBJECTS) $(BUILD)/libtfpb.a
	$(call say,link)$(LINK) -o $@ $^ $(DEPENDENCY_LIBS)

check-differential: $(addprefix $(DIFFERENTIAL)/,emit_cases schema.stamp judge/Judge.class)
	for types in -uRUN_TIME_TYPES RUN_TIME_TYPES=1; do \
		env $$types $(RUN) $< $(DIFFERENTIAL_SEED) $(DIFFERENTIAL_CASES) | \
		java -XX:+UseSerialGC -XX:TieredStopAtLevel=1 \
		-cp $(PROTOBUF_JAR):$(DIFFERENTIAL)/schema:$(DIFFERENTIAL)/judge \
		Judge $(DIFFERENTIAL)/schema $(DIFFERENTIAL_CASES) || exit; done

-include $(DIFFERENTIAL_OBJECTS:.o=.d)
