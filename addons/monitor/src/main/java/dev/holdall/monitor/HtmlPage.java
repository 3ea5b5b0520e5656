package dev.holdall.monitor;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.holdall.engine.Outline.Stage;
import dev.holdall.monitor.Markup.Resource;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The dashboard as HTML. It is rendered here and not in the browser, so that the live page, the report and the plan
 * pictures share their code, and users' text is escaped in one place.
 */
final class HtmlPage {
    static final String REPORT = "report.html";

    private static final int MAX_DROPPED_ADDRESSES = 10_000;

    private static final Resource STYLE = Resource.join("plan.css", "page.css");
    private static final Resource SCRIPT = Resource.join("page.js");
    private static final String REPORT_POLICY =
            "default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:; style-src " + hash(STYLE);

    /** Allows the page's own style and script, and nothing else. */
    static final String POLICY =
            REPORT_POLICY + "; script-src " + hash(SCRIPT) + "; connect-src 'self'; frame-ancestors 'none'";

    private final Markup html = new Markup();
    private final List<JobLog> jobs;
    private final int started;
    private final boolean live;

    private HtmlPage(History.Jobs jobs, boolean live) {
        this.jobs = jobs.kept();
        this.started = jobs.started();
        this.live = live;
    }

    /** The list of jobs, and the details of the job with this number, or of the first if it is 0. */
    static String live(History.Jobs jobs, long number) {
        List<JobLog> chosen = jobs.kept().stream()
                .filter(job -> number == 0 || job.number == number)
                .limit(1)
                .toList();
        return new HtmlPage(jobs, true).write(chosen, number);
    }

    /** Every job, with no script. */
    static String report(History.Jobs jobs) {
        return new HtmlPage(jobs, false).write(jobs.kept(), 0);
    }

    private String write(List<JobLog> shown, long asked) {
        html.open("html", "lang", "en").open("head").empty("meta", "charset", "utf-8");
        if (!live) {
            html.empty("meta", "http-equiv", "Content-Security-Policy", "content", REPORT_POLICY);
        }
        html.empty("meta", "name", "viewport", "content", "width=device-width, initial-scale=1");
        html.empty("link", "rel", "icon", "href", "data:,");
        boolean running = live && !shown.isEmpty() && shown.get(0).outcome == null;
        html.leaf("title", (running ? Units.percent(shown.get(0).progress.fraction()) + " · " : "") + "Holdall");
        html.embed("style", STYLE).close().open("body");
        sidebar(shown);
        html.open("main");
        shown.forEach(job -> new JobSection(html, job).write());
        if (shown.isEmpty() && asked > started) {
            notice(
                            "article.vacant",
                            "There is no job " + asked,
                            "This program has started " + Units.count(started, "job") + ".")
                    .close();
        } else if (started == 0) {
            notice(
                            "article.vacant",
                            "No jobs yet",
                            "Jobs appear here when they run on an engine that has this dashboard as a listener.")
                    .close();
        } else if (live ? shown.isEmpty() : started > jobs.size()) {
            dropped(asked);
        }
        html.close();
        if (live) {
            html.embed("script", SCRIPT);
        }
        return "<!doctype html>\n" + html.close().close();
    }

    private Markup notice(String article, String heading, String text) {
        return html.open(article).leaf("h2", heading).leaf("p", text);
    }

    private void dropped(long asked) {
        notice(
                "article.vacant.dropped",
                (live ? "Job " + asked : "This job") + " is no longer kept",
                "The dashboard keeps the jobs that run, and the last " + History.MAX_ENDED + " that have ended.");
        if (!live) {
            // A report has no script, so a link to a dropped job needs an element with that id to point at.
            Set<Integer> kept = jobs.stream().map(job -> job.number).collect(Collectors.toSet());
            IntStream.rangeClosed(1, started)
                    .filter(number -> !kept.contains(number))
                    .skip(Math.max(0, started - kept.size() - MAX_DROPPED_ADDRESSES))
                    .forEach(number -> html.leaf("i", "", "id", "job-" + number));
        }
        html.close();
    }

    private void sidebar(List<JobLog> shown) {
        html.open("aside").open("h1").open("svg", "viewBox", "0 0 24 24");
        html.empty("path", "d", "M8 8V6.5a2.5 2.5 0 0 1 2.5-2.5h3A2.5 2.5 0 0 1 16 6.5V8M8 8v12M16 8v12");
        html.empty("rect", "x", 2, "y", 8, "width", 20, "height", 12, "rx", 4);
        html.close().text("Holdall").close();
        html.leaf("p.offline", "The program has ended. This is its last state.", "role", "status");
        html.open("nav", "aria-label", "Jobs");
        for (JobLog job : jobs) {
            String address = (live ? "?job=" : "#job-") + job.number;
            if (live && shown.contains(job)) {
                html.open("a", "href", address, "data-job", job.number, "aria-current", "page");
            } else {
                html.open("a", "href", address, "data-job", job.number);
            }
            String state = JobSection.state(job);
            html.leaf("span.mark." + state, mark(job), "role", "img", "aria-label", state, "title", state);
            html.leaf("b", job.action).leaf("span.number", "#" + job.number);
            html.leaf("span.route", route(job));
            html.leaf(
                    "span.extent",
                    job.outcome == null ? Units.percent(job.progress.fraction()) : Units.time(job.progress.elapsed()));
            html.close();
        }
        if (started > jobs.size()) {
            int dropped = started - jobs.size();
            html.leaf("p", Units.count(dropped, "earlier job") + (dropped == 1 ? " is" : " are") + " no longer kept.");
        }
        html.close();
        if (live) {
            html.open("footer").leaf("a", "Follow newest", "href", "./", "data-job", "");
            html.leaf("a", "Save report", "href", REPORT, "download", "holdall-report.html")
                    .close();
        }
        html.close();
    }

    /** A symbol for the job's state, so that it is not shown by colour alone. */
    private static String mark(JobLog job) {
        return job.outcome == null
                ? "●"
                : switch (job.outcome) {
                    case FINISHED -> "✓";
                    case STOPPED -> "■";
                    case FAILED -> "✕";
                };
    }

    /** The job's first and last step. */
    private static String route(JobLog job) {
        Stage source = job.outline.stages().get(0);
        String first = source.steps().get(0).name();
        String last = job.lastSteps().get(job.lastSteps().size() - 1).name();
        return first.equals(last) ? first : first + " → " + last;
    }

    private static String hash(Resource resource) {
        try {
            byte[] digest =
                    MessageDigest.getInstance("SHA-256").digest(resource.text().getBytes(UTF_8));
            return "'sha256-" + Base64.getEncoder().encodeToString(digest) + "'";
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JVM has SHA-256", e);
        }
    }
}
