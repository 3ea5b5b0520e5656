package dev.holdall.internal.accesslog;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.holdall.internal.messages.Advice;
import dev.holdall.internal.text.FieldBinding;
import dev.holdall.internal.text.Marks;
import dev.holdall.spi.format.Line;
import dev.holdall.spi.format.LineFormat;
import dev.holdall.spi.format.LineParser;
import java.util.List;

/** The lines that Apache or nginx has written in a {@link LogLayout}. */
public final class ServerLog extends LineFormat<Marks> {
    /** How the logs of IIS, CloudFront and Zeek begin. */
    private static final List<String> DIRECTIVES =
            List.of("#Software:", "#Version:", "#Fields:", "#separator ", "#fields\t");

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
    protected Exception reason(Line line, Exception thrown) {
        String text = new String(line.bytes(), line.start(), line.end() - line.start(), ISO_8859_1);
        return DIRECTIVES.stream().anyMatch(text::startsWith)
                ? new IllegalArgumentException(Advice.FIELDS_LOG)
                : thrown;
    }

    @Override
    public List<String> details() {
        return List.of("access log, " + layout, binding.toString());
    }
}
