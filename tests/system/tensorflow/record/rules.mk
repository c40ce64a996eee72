# check-tf-data: passes records from TensorFlow's writer through ours to tf.data.
$(BUILD)/tests/system/tensorflow/record/copy_records: %: %.o $(BUILD)/libtfpb.a
	$(call say,link)$(LINK) -o $@ $^ $(DEPENDENCY_LIBS)

.PHONY: check-tf-data
check-tf-data: $(BUILD)/tests/system/tensorflow/record/copy_records
	$(TENSORFLOW_PYTHON) tests/system/tensorflow/record/tf_data.py check $< \
		$(SHARED)/corpus/*.tfrecord $(SHARED)/corpus/*.tfevents

-include $(BUILD)/tests/system/tensorflow/record/copy_records.d
