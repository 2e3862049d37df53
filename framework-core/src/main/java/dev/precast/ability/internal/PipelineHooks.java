package dev.precast.ability.internal;

import dev.precast.ability.ExecutionHook;
import dev.precast.ability.PredictedHook;
import dev.precast.attribute.Attribute;
import dev.precast.id.Definition;
import java.util.List;

/** Treats the damage pipeline's two kinds of hook alike. Their common base class is not visible outside its package. */
public final class PipelineHooks {
    private PipelineHooks() {}

    public static boolean isHook(Class<?> type) {
        return ExecutionHook.class.isAssignableFrom(type) || PredictedHook.class.isAssignableFrom(type);
    }

    public static List<Attribute> watchedBy(Definition hook) {
        return hook instanceof ExecutionHook server ? server.attributes() : ((PredictedHook) hook).attributes();
    }
}
