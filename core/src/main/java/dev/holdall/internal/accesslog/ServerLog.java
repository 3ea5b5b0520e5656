package dev.holdall.internal.accesslog;

import dev.holdall.internal.text.FieldBinding;
import dev.holdall.internal.text.Marks;
import dev.holdall.spi.format.LineFormat;
import dev.holdall.spi.format.LineParser;
import java.util.List;

/** The lines that Apache or nginx has written in a {@link LogLayout}. */
public final class ServerLog extends LineFormat<Marks> {
    private final LogLayout layout;
    private final FieldBinding<?> binding;
    private final int[] slots;

    public ServerLog(LogLayout layout, FieldBinding<?> binding) {
        super(true);
        this.layout = layout;
        this.binding = binding;
        this.slots = layout.slotsOf(binding.model());
    }

    @Override
    protected LineParser<Marks> newParser() {
        return new AccessParser(layout, binding, slots);
    }

    @Override
    public List<String> details() {
        return List.of("access log, " + layout, binding.toString());
    }
}
