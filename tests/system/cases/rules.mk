$(BUILD)/tests/system/cases/cases_test: private DEPENDENCY_LIBS += $(shell $(PKG_CONFIG) --libs jansson)
