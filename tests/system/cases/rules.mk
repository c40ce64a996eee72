$(BUILD)/tests/system/cases/cases_test$(EXE): private DEPENDENCY_LIBS += $(shell $(PKG_CONFIG) --libs jansson)
