<?xml version="1.0" encoding="UTF-8"?>
<!-- What the Vulkan specification added after the released vk.xml, in that file's format.
     Remove an entry once the registry has it. -->
<registry>
    <types>
        <type name="VkPhysicalDeviceShaderMultipleWaitQueuesFeaturesQCOM" structextends="VkPhysicalDeviceFeatures2">
            <member><type>VkBool32</type><name>shaderMultipleWaitQueues</name></member>
        </type>
        <type name="VkPhysicalDeviceShaderMultipleWaitQueuesPropertiesQCOM" structextends="VkPhysicalDeviceProperties2">
            <member limittype="max"><type>uint32_t</type><name>maxShaderWaitQueues</name></member>
        </type>
    </types>
    <extensions>
        <extension name="VK_QCOM_shader_multiple_wait_queues" supported="vulkan">
            <require>
                <type name="VkPhysicalDeviceShaderMultipleWaitQueuesFeaturesQCOM"/>
                <type name="VkPhysicalDeviceShaderMultipleWaitQueuesPropertiesQCOM"/>
            </require>
        </extension>
    </extensions>
    <spirvextensions>
        <spirvextension name="SPV_QCOM_multiple_wait_queues">
            <enable extension="VK_QCOM_shader_multiple_wait_queues"/>
        </spirvextension>
    </spirvextensions>
    <spirvcapabilities>
        <spirvcapability name="MultipleWaitQueuesQCOM">
            <enable struct="VkPhysicalDeviceShaderMultipleWaitQueuesFeaturesQCOM" feature="shaderMultipleWaitQueues"/>
        </spirvcapability>
    </spirvcapabilities>
</registry>
