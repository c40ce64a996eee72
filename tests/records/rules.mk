# check-tf-data: passes records from TensorFlow's writer through ours to tf.data.
$(BUILD)/tests/records/copy_records: %: %.o $(BUILD)/libtfpb.a
	$(call say,link)$(LINK) -o $@ $^ $(DEPENDENCY_LIBS)

.PHONY: check-tf-data
check-tf-data: $(BUILD)/tests/records/copy_records
	$(TENSORFLOW_PYTHON) tests/records/tf_data.py check $< \
		$(SHARED)/corpus/*.tfrecord $(SHARED)/corpus/*.tfevents

-include $(BUILD)/tests/records/copy_records.d
