// The text of a PyTorch trace: its layouts, its damage and its limits.

#include "core/base/parallel.h"
#include "core/import/import.h"
#include "core/import/pytorch/event_stream.h"
#include "core/import/pytorch/event_values.h"
#include "tests/support/pytorch_trace.h"
#include "tests/support/report_bytes.h"

#include <QProcess>
#include <QTest>

#include <random>

using namespace nsx;
using namespace nsx::test;

namespace {

QByteArray packed(const QByteArray& text) {
    QProcess gzip;
    gzip.start("gzip", {"-c", scratchFile("text", text)});
    gzip.waitForFinished();
    return gzip.readAllStandardOutput();
}

struct Streamed {
    std::vector<Nanos> starts;
    int64_t invalid = 0;
    bool isCutShort = false;

    bool operator==(const Streamed&) const = default;
};

Streamed streamed(const QByteArray& text, size_t blockBytes = kBlockBytes) {
    Streamed found;
    Progress progress;
    const auto take = [&](const EventBlock& block) {
        for (const TraceEvent& event : block.events)
            found.starts.push_back(event.span.start / kMicrosecond);
    };
    const StreamSummary summary = streamEvents(scratchFile("t.json", text), progress, take, blockBytes);
    return {found.starts, summary.invalid, summary.isCutShort};
}

/// As the profiler lays one out.
QByteArray kernelAt(Nanos time, const QByteArray& name = "k", const QByteArray& argument = "1") {
    return "{\n  \"ph\": \"X\", \"cat\": \"kernel\", \"name\": \"" + name +
           "\",\n  \"ts\": " + QByteArray::number(qint64(time)) + ", \"dur\": 1,\n  \"args\": {\"a\": " + argument +
           ", \"grid\": [1, 1]}\n}";
}

QByteArray traceOf(const QByteArrayList& events) {
    return "{\"schemaVersion\": 1, \"traceEvents\": [\n" + events.join(",\n") + "\n], \"traceName\": \"a\"}";
}

QByteArray nested(int depth) {
    return QByteArray(depth, '[') + QByteArray(depth, ']');
}

/// Kineto has written the first six.
QByteArrayList invalidKernels() {
    return {kernelAt(0, "say \"no\""),
            kernelAt(0, "two\nlines"),
            kernelAt(0, "caf\xe9\x01"),
            kernelAt(0, "C:\\Users\\x.py"),
            kernelAt(0, "k", "N/A"),
            kernelAt(0, "k", ""),
            kernelAt(0, "5\" disk"),
            kernelAt(0, "k", "-inf"),
            kernelAt(0, "k", "1.2.3"),
            kernelAt(0, "k", "[1,,2]"),
            kernelAt(0).chopped(1),
            kernelAt(0).left(40),
            kernelAt(0, "k", nested(limits::kJsonDepth - 1))};
}

} // namespace

class TestPytorchText : public QObject {
    Q_OBJECT
private slots:
    void anyLayoutNameOrOrderGivesTheSameReport() {
        PytorchTrace trace = pytorchSteps(6);
        const QByteArray expected = reportBytes(openPath(scratchFile("original.json", trace.text())));
        const auto isSame = [&](const QByteArray& text, const char* name = "another.json") {
            return reportBytes(openPath(scratchFile(name, text))) == expected;
        };
        QVERIFY(expected.contains("6 steps (median 100 µs)"));
        QVERIFY(isSame(trace.text(-1)));
        QVERIFY(isSame("\xef\xbb\xbf" + trace.text(8).replace('\n', "\r\n")));
        QVERIFY(isSame(packed(trace.text()), "another.json.gz"));
        QVERIFY(isSame(packed(trace.text().left(900)) + packed(trace.text().mid(900)), "another"));
        QVERIFY(isSame(trace.text(), "another.pt.trace.json.gz"));
        // With sorted keys an event's arguments come first.
        QVERIFY(isSame(QByteArray::fromStdString(nlohmann::json::parse(trace.text().toStdString()).dump())));
        QVERIFY(isSame(R"({"traceEvents":)" + QByteArray::fromStdString(trace.events.dump()) +
                       ", \"INFO\": [\"a \"log\" \\d\"]," + QByteArray::fromStdString(trace.keys.dump()).mid(1)));
        std::shuffle(trace.events.begin(), trace.events.end(), std::mt19937(1));
        QVERIFY(isSame(trace.text()));
    }

    void timesKeepEveryNanosecond() {
        QCOMPARE(parseMicroseconds("1712867402305721.123"), 1'712'867'402'305'721'123);
        QCOMPARE(parseMicroseconds("1621401187223197"), 1'621'401'187'223'197'000);
        QCOMPARE(parseMicroseconds("7411842494993.43"), 7'411'842'494'993'430);
        QCOMPARE(parseMicroseconds("2.9999999999"), 3'000);
        QCOMPARE(parseMicroseconds("-1.5"), -1'500);
        QCOMPARE(parseMicroseconds("1e-03"), 1);
        for (const char* bad : {"", "null", "1e300", "99999999999999999999", "12 µs"})
            QVERIFY2(!parseMicroseconds(bad), bad);
        const QByteArray text = traceOf({kernelAt(1), kernelAt(2)})
                                    .replace("\"ts\": 1,", "\"ts\": 1712867402305721.123,")
                                    .replace("\"ts\": 2,", "\"ts\": 1712867402305731.124,");
        const RunPtr run = openPath(scratchFile("t.json", text));
        QCOMPARE(run->trace.devices[0].ops.start[0] + run->trace.origin, 0);
        QCOMPARE(run->trace.devices[0].ops.start[1] + run->trace.origin, 10'001);
    }

    void whatLooksLikeTroubleInAValidEventIsNone() {
        const QByteArray text =
            traceOf({kernelAt(1, "a}, {\\\"ph\\\": \\\"X\\\"} ]\\\\"), kernelAt(2, "k", R"([{"x": 1}, {"ts": 5}])"),
                     kernelAt(3, "k", R"({"ph": "X", "cat": "kernel"})"), kernelAt(4, "k", "-1.5e+3"),
                     kernelAt(5, "k", nested(limits::kJsonDepth - 2)), kernelAt(6, "\\u00b5"), kernelAt(7)});
        for (const size_t blockBytes : {size_t(1), size_t(200), kBlockBytes})
            QVERIFY(streamed(text, blockBytes) == Streamed({{1, 2, 3, 4, 5, 6, 7}}));
        QVERIFY(openPath(scratchFile("t.json", text))->trace.names.find("µ"));
    }

    void anArrowThatLacksItsEndSwallowsNoEvent() {
        const QByteArray arrow = R"({"ph": "f", "id": 1, "args": {"a": [1]})";
        QVERIFY(streamed(traceOf({arrow + '}', kernelAt(1), kernelAt(2), kernelAt(3)})) == Streamed({{1, 2, 3}}));
        QVERIFY(streamed(traceOf({arrow, kernelAt(1), kernelAt(2), kernelAt(3)})) == Streamed({{1, 2, 3}, 1}));
    }

    void anInvalidEventIsSkippedAndCountedWhereverItStands() {
        for (const QByteArray& bad : invalidKernels()) {
            // A last event without any closing brace looks like a file that was cut.
            for (int place = 0; place <= (bad.contains('}') ? 2 : 1); ++place) {
                QByteArrayList events = {kernelAt(1), kernelAt(2)};
                events.insert(place, bad);
                QVERIFY2(streamed(traceOf(events)) == Streamed({{1, 2}, 1}),
                         (QByteArray::number(place) + bad).constData());
            }
        }
        const RunPtr run = openPath(scratchFile("t.json", traceOf(invalidKernels() << kernelAt(1))));
        QCOMPARE(run->trace.warnings, QStringList("Skipped 13 events of `t.json` for not being valid JSON."));
    }

    void randomDamageCostsOnlyItsEventsWhateverTheBlocksAndThreads() {
        std::mt19937 random(2);
        const QByteArrayList invalid = invalidKernels();
        const int threads = threadCount();
        for (int round = 0; round < 40; ++round) {
            QByteArrayList events;
            Streamed expected;
            for (Nanos time = 1; time <= 100; ++time) {
                const bool isBad = time < 100 && random() % 12 == 0;
                events << (isBad ? invalid[qsizetype(random() % size_t(invalid.size()))] : kernelAt(time));
                expected.invalid += isBad ? 1 : 0;
                if (!isBad)
                    expected.starts.push_back(time);
            }
            setThreadCount(1 + round % 4);
            QVERIFY2(streamed(traceOf(events), 1 + random() % 900) == expected, QByteArray::number(round).constData());
        }
        setThreadCount(threads);
    }

    void aFileCutAnywhereKeepsItsWholeEvents() {
        const QByteArray text = traceOf({kernelAt(1), kernelAt(2), kernelAt(3)});
        for (qsizetype size = text.indexOf('[') + 1; size < text.size(); ++size) {
            Streamed expected = {.isCutShort = true};
            for (Nanos time = 1; time <= 3 && text.left(size).contains(kernelAt(time)); ++time)
                expected.starts.push_back(time);
            QVERIFY2(streamed(text.left(size), 64) == expected, text.left(size).constData());
        }
        const QByteArray whole = packed(pytorchSteps(300).text());
        const RunPtr run = openPath(scratchFile("t.json.gz", whole.left(whole.size() / 2)));
        QVERIFY(run->steps.list.size() > 100 && run->steps.list.size() < 200);
        QVERIFY(run->trace.warnings.join(' ').contains("is cut short"));
    }

    void anEventWithoutABelievableTimeIsCountedApart() {
        PytorchTrace trace = pytorchSteps(4, 7e12);
        trace.span("cpu_op", "at zero", 0, 1);
        trace.span("cpu_op", "reversed", 7e12, -1);
        trace.span("cpu_op", "endless", 7e12, 1).erase("dur");
        const RunPtr run = trace.open();
        QVERIFY(run->trace.warnings.join(' ').startsWith("Skipped 3 events of `t.json`: the time"));
        QCOMPARE(run->trace.extent.shifted(run->trace.origin), Span({0, 399 * kMicrosecond}));
    }

    void otherFilesAreRefusedWithTheReason_data() {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("reason");
        const QByteArray good = pytorchSteps(3).text();
        PytorchTrace merged = pytorchSteps(1);
        merged.call("cudaLaunchKernel", 2'000)["pid"] = "[TP01] 41";
        const QByteArray whole = packed(good);
        QTest::newRow("empty") << QByteArray() << "is empty";
        QTest::newRow("text") << QByteArray("hello") << "not JSON";
        QTest::newRow("pointer") << QByteArray("version https://git-lfs.github.com/spec/v1") << "Git LFS";
        QTest::newRow("UTF-16") << QByteArray("\xff\xfe{\0", 4) << "UTF-16";
        QTest::newRow("config") << QByteArray(R"({"hidden_size": 8})") << "no list `traceEvents`";
        QTest::newRow("numbers") << QByteArray("[1, 2, 3]") << "none of the events";
        QTest::newRow("Chrome's") << QByteArray(R"({"traceEvents": [{"ph": "X", "cat": "v8", "ts": 1, "dur": 1}]})")
                                  << "none of the events";
        QTest::newRow("autograd's") << QByteArray(R"([{"name": "mm", "ph": "X", "pid": "CPU functions"}])")
                                    << "torch.autograd.profiler";
        QTest::newRow("execution") << QByteArray(R"({"schema": "1.0.1", "nodes": []})") << "execution trace";
        QTest::newRow("only a head") << good.left(good.indexOf("traceEvents")) << "cut short before";
        QTest::newRow("two in one") << good + good << "several traces";
        QTest::newRow("merged") << merged.text() << "was merged";
        QTest::newRow("bad checksum") << whole.chopped(8) + QByteArray(8, 'x') << "gzip data is damaged";
        QTest::newRow("long name") << traceOf({kernelAt(1, QByteArray(limits::kTextBytes + 1, 'n'))})
                                   << "over 1.00 MiB";
    }
    void otherFilesAreRefusedWithTheReason() {
        QFETCH(QByteArray, text);
        QFETCH(QString, reason);
        const QString error = errorOf([&] { openPath(scratchFile("some.json", text)); });
        QVERIFY2(error.contains("some.json") && error.contains(reason), qPrintable(error));
    }

    void aTraceThatBeginsWithTheKeysOfAReportOpens() {
        const QByteArray metadata = R"({"format_version": 1, "tool": "nsys-llm-explain", "trace": 1,)";
        const QByteArray text = metadata + QByteArray(200'000, ' ') + traceOf({kernelAt(1)}).mid(1);
        QCOMPARE(openPath(scratchFile("t.json", text))->trace.devices[RankId()].ops.size(), Index(1));
    }

    void inputPastALimitIsRefused() {
        const QByteArray huge(limits::kEventBytes + kBlockBytes, 'x');
        const auto errorFor = [](const QByteArray& text) {
            return errorOf([&] { openPath(scratchFile("t.json", text)); });
        };
        QVERIFY(errorFor(traceOf({kernelAt(1), kernelAt(2, "k", '"' + huge + '"')})).contains("Over 64.0 MiB"));
        QVERIFY(errorFor("{\"a\": \"" + huge).contains("The first 64.0 MiB"));
        PytorchTrace deep;
        for (size_t level = 0; level <= limits::kNesting; ++level)
            deep.span("python_function", "f", double(level), 1e6 - 2 * double(level));
        QVERIFY(errorFor(deep.text(-1)).contains("10,000 nested ranges"));
    }

    void aTraceWithoutEventsOpensAndSaysHowToGetThem() {
        const QStringList warnings = explain(PytorchTrace().open(), {})->warnings;
        QVERIFY2(warnings.join(' ').contains("ProfilerActivity.CUDA"), qPrintable(warnings.join(' ')));
    }

    void aTraceTooLargeForMemoryLoadsTheChosenSpan() {
        const QString path = pytorchSteps(200, 7e12).write();
        RunOptions options = {.import = {.memoryBytes = QFileInfo(path).size() / 8}};
        QVERIFY(errorOf([&] { openPath(path, options); }).contains("Load only a span"));
        options.import.spanIfTooLarge = Span{10 * kMillisecond, 12 * kMillisecond};
        const RunPtr run = openPath(path, options);
        // With a quarter as much before it. The clock is still that of the whole file.
        QCOMPARE(run->trace.devices[0].ops.size(), 25U);
        QCOMPARE(run->trace.gpuExtent.start + run->trace.origin, 9'508 * kMicrosecond);
    }

    void theSchemaCountsEachKind() {
        const QStringList lines = describeSchema(pytorchSteps(3).write());
        QVERIFY(lines.contains("kernel (3 events)") && lines.contains("Python frame (0 events)"));
    }
};

QTEST_GUILESS_MAIN(TestPytorchText)
#include "test_pytorch_text.moc"
