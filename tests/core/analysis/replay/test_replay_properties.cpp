#include "tests/support/predictions.h"
#include "tests/support/stream_model.h"

#include <random>

using namespace nsx;
using namespace nsx::test;

namespace {

/// A random step on three streams, repeated. `factors` multiply the times of the GEMMs, of attention and of `plan`.
Analysis randomProgram(int seed, std::array<double, 3> factors = {1, 1, 1}) {
    ExportBuilder builder;
    StreamModel model(builder);
    for (int step = 0; step < 14; ++step) {
        std::mt19937 random(static_cast<unsigned>(seed));
        const auto time = [&](double factor) { return Nanos(factor * double(100 + random() % 900)) * kMicrosecond; };
        model.w.push("decode_step");
        model.launch("gemm", time(factors[0]));
        model.launch("flash_fwd_kernel", time(factors[1]));
        model.work("plan", time(factors[2]));
        for (int i = 0; i < 16; ++i) {
            const int stream = Worker::kDefaultStream + int(random() % 3);
            const int other = Worker::kDefaultStream + int(random() % 3);
            switch (random() % 7) {
            case 0: model.launch("gemm", time(factors[0]), stream); break;
            case 1: model.launch("flash_fwd_kernel", time(factors[1]), stream); break;
            case 2: model.copy(time(1), stream); break;
            case 3: model.work("plan", time(factors[2])); break;
            case 4: model.await(model.record(stream)); break;
            default: model.makeWait(stream, model.record(other));
            }
        }
        // A lone small kernel on a stream that nothing waits for is never on the path.
        model.launch("rms_norm_kernel", kMicrosecond, 20);
        for (const int stream : {8, 9})
            model.makeWait(Worker::kDefaultStream, model.record(stream));
        model.launch("argmax", 50 * kMicrosecond);
        model.await(model.record());
        model.w.pop();
    }
    return analyse(builder.open(), {});
}

} // namespace

class TestReplayProperties : public QObject {
    Q_OBJECT

private slots:
    void holdForRandomPrograms_data() {
        QTest::addColumn<int>("seed");
        for (int seed = 1; seed <= 25; ++seed)
            QTest::addRow("seed %d", seed) << seed;
    }
    void holdForRandomPrograms() {
        QFETCH(int, seed);
        const Analysis analysis = randomProgram(seed);
        const double step = analysis.classes.at(0).mean / kMicrosecond;
        QVERIFY2(analysis.replay->isSound(), qPrintable(analysis.replay->refusal.english()));

        // Every node is where it was recorded.
        for (const Graph& graph : analysis.replay->graphs) {
            const Schedule schedule(graph, Timing(graph));
            for (NodeId node; node < graph.end(); ++node)
                QCOMPARE(schedule.end(node), double(graph.nodes[node].recorded.end));
        }
        QVERIFY_NEAR(microsAfter(analysis, "none"), step, 1e-6);
        double path = 0;
        for (const Part part : kParts)
            path += microsOnPath(analysis, part);
        QVERIFY_NEAR(path, step, 1e-6);

        for (const QString target : {"gemm", "attention", "copy", "host:plan", "launch"}) {
            double previous = 0;
            for (const char* factor : {"0", "0.3", "0.9", "1", "1.1", "4"}) {
                const double now = microsAfter(analysis, "scale:" + target + '=' + factor);
                QVERIFY2(now >= previous - 1e-6, qPrintable(target + ' ' + factor));
                previous = now;
            }
        }

        QCOMPARE(microsOnPath(analysis, Part::Norm), 0.0);
        for (const Part part : {Part::Norm, Part::Gemm, Part::Attention, Part::Copy}) {
            if (microsOnPath(analysis, part) == 0)
                QVERIFY_NEAR(microsAfter(analysis, QString("scale:%1=0.2").arg(partKey(part))), step, 1e-6);
        }

        // The same program, run again with other times.
        const double twin = randomProgram(seed, {0.25, 2, 0.5}).classes.at(0).mean / kMicrosecond;
        QVERIFY_NEAR(microsAfter(analysis, "scale:gemm=0.25,scale:attention=2,scale:host:plan=0.5"), twin, twin / 100);
    }
};

QTEST_GUILESS_MAIN(TestReplayProperties)
#include "test_replay_properties.moc"
