#include "core/tables/catalog.h"
#include "core/tables/leads.h"
#include "core/tables/row_order.h"
#include "tests/support/diagnosis.h"
#include "tests/support/stream_model.h"

#include <QTest>

using namespace nsx;
using namespace nsx::test;

namespace {

Table windowTable(const TableSpec& spec, const Analysis& analysis) {
    return spec.build({analysis, {}, TableScope::Window});
}

} // namespace

class TestLeads : public QObject {
    Q_OBJECT
private slots:
    void noTableWithRowsIsWithheldAndNoLeadEndsInAnEmptyOne() {
        for (const QString& name : allFixtures()) {
            const ExplanationPtr explanation = explainFixture(name);
            const Analysis& analysis = explanation->analysis;
            for (const TableSpec& spec : tableCatalog()) {
                // These would only repeat that there are no ranges, no second file and no traffic, or list the
                // profiler's own ranges for the GIL.
                const bool isTrivial =
                    QStringList({"hotspots_by_range", "files", "nvlink_during_nccl"}).contains(spec.key) ||
                    (name.contains("gil") && spec.window.needs == hasRanges);
                if (!isTrivial && !spec.window.canBeFilled(analysis))
                    QVERIFY2(windowTable(spec, analysis).rows.empty(), qPrintable(name + ' ' + spec.key));
            }
            Findings all = explanation->findings;
            all.insert(all.end(), explanation->opportunities.begin(), explanation->opportunities.end());
            for (const Finding& finding : all) {
                if (const Lead lead = leadOf(finding, analysis); lead.view != view_key::kFlameGraph)
                    QVERIFY2(!windowTable(tableSpec(lead.view), analysis).rows.empty(),
                             qPrintable(name + ' ' + finding.kind));
            }
        }
    }

    void aFindingLeadsToTheRowAtFault_data() {
        QTest::addColumn<QString>("view");
        QTest::addColumn<QString>("firstCell");
        QTest::newRow("tp2_straggler") << "rank_skew"
                                       << "1";
        QTest::newRow("modelled_tp2") << "collectives"
                                      << "all-reduce";
        QTest::newRow("tp1_host") << "stalls"
                                  << "detokenize";
        QTest::newRow("graph_update") << "cuda_api_sum"
                                      << "cudaGraphExecUpdate";
        QTest::newRow("tp1_eager") << "cuda_api_sum"
                                   << "";
        QTest::newRow("offload_serial") << "copies"
                                        << "";
        QTest::newRow("modelled_tp1") << "model_roles"
                                      << "";
    }
    void aFindingLeadsToTheRowAtFault() {
        const ExplanationPtr explanation = explainFixture(QTest::currentDataTag());
        const Lead lead = leadOf(explanation->findings.front(), explanation->analysis);
        QTEST(QString::fromStdString(lead.view), "view");
        const Table table = windowTable(tableSpec(lead.view), explanation->analysis);
        const std::optional<size_t> row = lead.rowIn(table);
        QTEST(row ? displayText(table.rows[*row].cells[0], table.columns[0].unit) : QString(""), "firstCell");
    }

    void eachOfTwoFindingsOnTheHostLeadsToIdleTime() {
        ExportBuilder builder;
        Worker& w = builder.worker(10);
        for (int step = 0; step < 20; ++step) {
            w.push("step");
            w.work(4 * kMillisecond);
            w.push("detokenize");
            w.work(2 * kMillisecond);
            w.pop();
            w.launch("gemm", kMillisecond);
            w.sync();
            w.pop();
        }
        const ExplanationPtr explanation = explain(builder.open(), {});
        QCOMPARE(findingsOf(*explanation), QStringList({"host_bound", "host_bound detokenize"}));
        for (const Finding& finding : explanation->findings)
            QCOMPARE(QString::fromStdString(leadOf(finding, explanation->analysis).view), "stalls");
    }

    void operationsThatShareAKernelAreToldApart() {
        ExportBuilder builder;
        StreamModel model(builder);
        const auto communicate = [&](const char* operation, Nanos duration, int stream) {
            model.w.push(operation);
            model.launch("ncclDevKernel_Generic", duration, stream);
            model.w.pop();
        };
        // The all-gather is the longer, so its row comes first, but compute hides it.
        for (int step = 0; step < 20; ++step) {
            model.w.push("step");
            model.launch("gemm", 6 * kMillisecond);
            communicate("ncclAllGather", 5 * kMillisecond, Worker::kDefaultStream + 1);
            communicate("ncclAllReduce", 3 * kMillisecond, Worker::kDefaultStream);
            model.w.sync();
            model.w.pop();
        }
        const ExplanationPtr explanation = explain(builder.open(), {});
        const Lead lead = leadOf(firstOfKind(*explanation, "comm_bound"), explanation->analysis);
        const Table table = windowTable(tableSpec(lead.view), explanation->analysis);
        QCOMPARE(table.rows.at(0).cells[0].text(), "all-gather");
        QCOMPARE(table.rows.at(lead.rowIn(table).value_or(table.rows.size())).cells[0].text(), "all-reduce");
    }

    void aTreeIsSortedAmongSiblingsAndFilteredWithItsParents() {
        Table table = {{{"name", "Name", Unit::Name}, {"ms", "Time", Unit::Ms}}};
        table.add({{"step", 9}});
        table.add({.cells = {"b_fetch", 2}, .parent = 0});
        table.add({.cells = {"A_sample", 7}, .parent = 0});
        table.add({{"load", 10}});
        using Rows = std::vector<size_t>;
        const RowOrder byName = arrange(table, {.column = 0}, {});
        QVERIFY(byName.children.back() == Rows({3, 0}) && byName.children[0] == Rows({2, 1}));
        QVERIFY(arrange(table, {.column = 1}, {}).children.back() == Rows({0, 3}));
        const RowOrder found = arrange(table, {.filter = "SAMPLE"}, {});
        QVERIFY(found.children.back() == Rows({0}) && found.children[0] == Rows({2}));
        QCOMPARE(found.placeInParent[1], RowOrder::kLeftOut);
    }
};

QTEST_GUILESS_MAIN(TestLeads)
#include "test_leads.moc"
