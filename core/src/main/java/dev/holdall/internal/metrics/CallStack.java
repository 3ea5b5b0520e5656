package dev.holdall.internal.metrics;

import dev.holdall.internal.messages.CallSites;
import dev.holdall.spi.Cursor;
import java.util.ArrayList;
import java.util.List;

/**
 * What a sample tells of one thread in one job.
 *
 * @param cursors the classes whose {@code advance} it is inside, outermost first
 * @param isWorking false while it waits for other threads or for memory, which is no step's work
 */
record CallStack(List<String> cursors, boolean isWorking) {
    static final CallStack IDLE = new CallStack(List.of(), false);

    private static final String SCHEDULER = CallSites.ROOT + "internal.scheduler.";
    private static final String JOB = SCHEDULER + "LocalJob";

    private static final ClassValue<String> ADVANCED_BY = new ClassValue<>() {
        @Override
        protected String computeValue(Class<?> type) {
            try {
                return type.getMethod("advance").getDeclaringClass().getName();
            } catch (NoSuchMethodException e) {
                return type.getName();
            }
        }
    };

    /** The name that stands in {@link #cursors} while this cursor advances. */
    static String nameOf(Cursor<?> cursor) {
        return ADVANCED_BY.get(cursor.getClass());
    }

    /**
     * Reads a stack trace. If a step's function runs a job of its own, all of that job's time counts for the step.
     *
     * @param nested whether the job in question is such an inner one
     */
    static CallStack of(StackTraceElement[] frames, boolean nested) {
        List<String> cursors = new ArrayList<>();
        for (int i = frames.length - 1; i >= 0; i--) {
            String type = frames[i].getClassName();
            if (type.startsWith(JOB) && !cursors.isEmpty()) {
                if (!nested) {
                    return new CallStack(cursors, true);
                }
                cursors.clear();
            } else if (frames[i].getMethodName().equals("advance") && !type.startsWith(JOB)) {
                cursors.add(type);
            }
        }
        return new CallStack(cursors, !waitsInScheduler(frames));
    }

    private static boolean waitsInScheduler(StackTraceElement[] frames) {
        for (StackTraceElement frame : frames) {
            if (!frame.getClassName().startsWith("java.")
                    && !frame.getClassName().startsWith("jdk.")) {
                String doing = frames[0].getMethodName();
                return frame.getClassName().startsWith(SCHEDULER) && (doing.startsWith("wait") || doing.equals("park"));
            }
        }
        return true;
    }
}
