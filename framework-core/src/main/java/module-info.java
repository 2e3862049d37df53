/** Precast's abilities, attributes, effects and prediction. It starts no thread, reads no clock and opens no socket. */
module dev.precast.core {
    requires transitive org.jspecify;
    requires com.fasterxml.jackson.databind;
    requires org.slf4j;

    exports dev.precast.id;
    exports dev.precast.tag;
    exports dev.precast.attribute;
    exports dev.precast.variable;
    exports dev.precast.cue;
    exports dev.precast.effect;
    exports dev.precast.actor;
    exports dev.precast.ability;
    exports dev.precast.shape;
    exports dev.precast.rules;
    exports dev.precast.json;
    exports dev.precast.prediction;
    exports dev.precast.world;
}
