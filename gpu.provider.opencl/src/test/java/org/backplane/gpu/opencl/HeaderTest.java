package org.backplane.gpu.opencl;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Field;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.backplane.ffi.testing.Header;
import org.junit.jupiter.api.Test;

class HeaderTest {
    private static final Header HEADER =
            Header.of(List.of(), "CL/cl.h", "CL/cl_ext.h").with("-DCL_TARGET_OPENCL_VERSION=300");

    @Test
    void everyPrototypeIsTheHeaders() {
        assertThat(HEADER.mismatches(Functions.class, Long.BYTES)).isEmpty();
    }

    @Test
    void everyConstantAndLayoutIsTheHeaders() throws IllegalAccessException {
        Map<String, Long> declared = new HashMap<>();
        for (Field field : Cl.class.getDeclaredFields()) {
            declared.put(field.getName(), field.getLong(null));
        }
        for (Status status : Status.values()) {
            declared.put(status.name(), (long) status.code);
        }
        List<String> pci = List.of("pci_domain", "pci_bus", "pci_device", "pci_function");
        pci.forEach(
                field -> declared.put("offsetof(cl_device_pci_bus_info_khr, " + field + ")", 4L * pci.indexOf(field)));
        declared.put("sizeof(cl_context_properties)", 8L);
        declared.put("sizeof(cl_queue_properties)", 8L);

        assertThat(HEADER.values(declared.keySet())).isEqualTo(declared);
    }
}
