#include "core/analysis/host_code/call_tree.h"
#include "tests/support/diagnosis.h"
#include "tests/support/sampled_loop.h"

#include <QTest>

using namespace nsx;
using namespace nsx::test;

namespace {

constexpr Nanos kMs = kMillisecond;

} // namespace

class TestCallTree : public QObject {
    Q_OBJECT

private slots:
    void callTreesMergeByFunction() {
        const ExplanationPtr explanation = explainLoopIn({"a:1 > leaf", "a:2 > leaf", "b > leaf", "b"});
        const auto outline = [&](const StackChoice& choice, CallTree::Direction direction) {
            const CallTree tree = callTree(explanation->analysis, choice, direction);
            QStringList lines;
            for (Index node = 1; node < tree.nodes.size() && tree.nodes[node].depth <= 4; ++node)
                lines << QString(tree.nodes[node].depth, '.') + tree.nameOf(node) +
                             QString::number(tree.nodes[node].samples);
            return lines.join(' ');
        };
        QCOMPARE(outline({}, CallTree::TopDown), ".main122 ..step122 ...a40 ....leaf40 ...b40 ....leaf20");
        QCOMPARE(outline({.isOnlyWhileIdle = true}, CallTree::BottomUp),
                 ".leaf60 ..a40 ...step40 ....main40 ..b20 ...step20 ....main20 .b20 ..step20 ...main20");
        QCOMPARE(outline({.span = Span{4 * kMs, 7 * kMs}}, CallTree::TopDown), ".main3 ..step3 ...b2 ....leaf1");
        const CallTree tree = callTree(explanation->analysis, {}, CallTree::TopDown);
        QCOMPARE(tree.search("LEAF").time, 60.0 * kMs);
        QCOMPARE(tree.search("app.py").time, 122.0 * kMs);
    }
};

QTEST_GUILESS_MAIN(TestCallTree)
#include "test_call_tree.moc"
