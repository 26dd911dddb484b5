// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/window/tracetab.h"
#include "app/window/workspace.h"
#include "model/formats/inputs.h"
#include "model/formats/neighbours.h"
#include "tests/app/windowtest.h"
#include "tests/support/factsheets.h"
#include "tests/support/fixtures.h"
#include "tests/support/knownmodels.h"
#include "tests/support/suite.h"
#include "views/charts/chartcanvas.h"
#include "views/inspector/description.h"
#include "views/panels/chartspanel.h"
#include "views/panels/layerspanel.h"
#include "views/timeline/timelineview.h"

#include <QHeaderView>
#include <QtWidgets>

using namespace nnscope;
using namespace nnscope::test;
using namespace Qt::StringLiterals;

class TestModels : public WindowTest {
    Q_OBJECT

    const QString m_capture = dataPath("small-int8.23.08.bin");
    const QString m_model = dataPath("small-int8.tflite");

    bool isJoined() const { return trace().has(Content::Model) && trace().has(Content::LayerTimes); }
    TraceTab& tab() const { return *m_window->findChild<TraceTab*>(); }

    void openAndWait(const QStringList& paths) const
    {
        m_window->openFiles(paths);
        QTRY_VERIFY_WITH_TIMEOUT(tab().hasTrace() && !tab().loader().isLoading() && !tab().document().isBusy(),
                                 Patience);
    }

private slots:
    void summaryHasTheModelsFigures()
    {
        const CommandResult result = runNnscope({u"summary"_s, u"--json"_s, m_model, m_capture});
        QCOMPARE(result.messages, "");
        const QJsonDocument json = QJsonDocument::fromJson(result.output);
        const QJsonValue network = json[u"networks"][0];
        QCOMPARE(json[u"runtime"], u"armnn"_s);
        QCOMPARE(network[u"model"][u"operators"], 10);
        QCOMPARE(network[u"model"][u"multiply_accumulates"], 475'296);
        QCOMPARE(network[u"model"][u"weight_bytes"], 2304);
        QCOMPARE(network[u"model"][u"peak_activation_bytes"], 20'480);
        QMap<QString, QJsonObject> layers;
        for (const QJsonValueRef layer : network[u"layers"].toArray())
            layers[layer.toObject()[u"name"].toString()] = layer.toObject();
        QCOMPARE(layers[u"Conv2D:0:3"_s][u"operators"].toArray(), QJsonArray{3});
        QCOMPARE(layers[u"Conv2D:0:3"_s][u"output_shapes"].toArray().first(), (QJsonArray{1, 16, 16, 16}));
        QVERIFY(layers[u"Conv2D:0:3"_s][u"recoverable_ns"].isDouble());
        QVERIFY(layers[u"DepthwiseConv2D:0:2"_s][u"recoverable_ns"].isNull());
    }

    void aModelAloneComesFromAFileOrAPipe()
    {
        const CommandResult text = runNnscope({u"summary"_s, m_model});
        QCOMPARE(text.status, 0);
        QVERIFY2(text.output.contains("has no times"), text.output);
        QVERIFY(text.output.indexOf("TRANSPOSE_CONV 5") < text.output.indexOf("CONV_2D 1 + RELU6"));
        const QJsonDocument piped =
            QJsonDocument::fromJson(runNnscope({u"summary"_s, u"--json"_s, u"-"_s}, readFile(m_model)).output);
        QVERIFY(piped[u"runtime"].isNull());
        QCOMPARE(piped[u"networks"][0][u"model"][u"multiply_accumulates"], 475'296);
    }

    void aWrongModelIsRefusedUnlessItOnlyCameAlong()
    {
        const QString wrong = dataPath("models/partitions.tflite");
        const CommandResult named = runNnscope({u"summary"_s, m_capture, wrong});
        QCOMPARE(named.status, 1);
        QVERIFY2(named.messages.contains("DepthwiseConv2D:0:2 ran, but its operator 2 is ADD"), named.messages);

        const QTemporaryDir folder;
        const QString archive = folder.filePath(u"run.zip"_s);
        QCOMPARE(QProcess::execute(u"zip"_s, {u"-qj"_s, archive, wrong, m_capture, m_model}), 0);
        const CommandResult packed = runNnscope({u"summary"_s, archive});
        QCOMPARE(packed.status, 0);
        QVERIFY2(packed.output.contains("475 kMAC") && packed.messages.contains("not the model that ran"),
                 packed.output);
    }

    void chartsSayWhatTheyShow()
    {
        const auto svg = [](const QString& chart, const QStringList& files) {
            const CommandResult result = runNnscope(
                QStringList{u"export"_s, u"--chart"_s, chart, u"--format"_s, u"svg"_s, u"-o"_s, u"-"_s} + files);
            return result.status == 0 ? result.output : result.messages;
        };
        const QByteArray memory = svg(u"memory"_s, {m_model});
        for (const char* words : {"Peak: 20.0 KiB at TRANSPOSE_CONV 5", "allocator", "Output of ADD 4", "2.3 KiB"})
            QVERIFY2(memory.contains(words), words);
        QVERIFY(!memory.contains("measured"));
        QVERIFY(svg(u"memory"_s, {m_capture}).contains("takes the model"));
        QVERIFY(svg(u"efficiency"_s, {m_capture, m_model}).contains("Depthwise convolution (no yardstick)"));
        QVERIFY(svg(u"efficiency"_s, {m_capture}).contains("takes the model"));
        QVERIFY(svg(u"efficiency"_s, {m_model}).contains("has no times"));

        const QTemporaryDir folder;
        writeFile(folder.filePath(u"deep.onnx"_s), transformerModel(100));
        const QByteArray deep = svg(u"memory"_s, {folder.filePath(u"deep.onnx"_s)});
        QVERIFY2(deep.contains("highest of 4") && deep.contains("Peak: "), deep.left(300).constData());
        QVERIFY(deep.count("<path") + deep.count("<rect") < 2000);
    }

    void filesAreDroppedInEitherOrder()
    {
        for (const auto& [first, second] : {std::pair(m_capture, m_model), std::pair(m_model, m_capture)}) {
            startWindow();
            openAndWait({first});
            dropFiles({second});
            QTRY_VERIFY_WITH_TIMEOUT(isJoined(), Patience);
            QCOMPARE(m_window->findChildren<TraceTab*>().size(), 1);
            QCOMPARE(tab().windowTitle(), u"small-int8.23.08.bin + model"_s);
        }
    }

    void aTitleNamesEachKindOfFile()
    {
        QCOMPARE(inputTitle(u"a.bin"_s, {u"a.bin"_s, u"a.json"_s, u"a.dot"_s, u"a.tflite"_s}),
                 u"a.bin + report + graph + model"_s);
    }

    void aModelAloneIsRankedByWorkInTheTimelinesRoom()
    {
        openAndWait({m_model});
        const auto* table = tab().findChild<LayersPanel*>()->findChild<QTreeView*>();
        const auto first = [table] { return table->model()->index(0, 0).data().toString(); };
        QTRY_COMPARE_WITH_TIMEOUT(first(), u"TRANSPOSE_CONV 5"_s, Patience);
        const TimelineView& timeline = tab().workspace().timeline();
        QTRY_VERIFY_WITH_TIMEOUT(table->height() > timeline.height(), Patience);
        dropFiles({m_capture});
        QTRY_COMPARE_WITH_TIMEOUT(table->model()->headerData(table->header()->sortIndicatorSection(), Qt::Horizontal),
                                  u"Per inference"_s, Patience);
        QTRY_VERIFY_WITH_TIMEOUT(table->height() < timeline.height(), Patience);
    }

    void aBadModelLeavesTheTabAsItWas()
    {
        const QTemporaryDir folder;
        writeFile(folder.filePath(u"cut.tflite"_s), readFile(m_model).first(3000));
        openAndWait({m_capture});
        const TracePtr before = tab().document().statistics()->trace;
        dropFiles({folder.filePath(u"cut.tflite"_s)});
        QTRY_VERIFY_WITH_TIMEOUT(showsText(u"cut.tflite is damaged or cut short"), Patience);
        dropFiles({dataPath("models/partitions.tflite")});
        QTRY_VERIFY_WITH_TIMEOUT(showsText(u"partitions.tflite is not the model that ran"), Patience);
        QCOMPARE(tab().document().statistics()->trace, before);
        QCOMPARE(tab().loader().paths(), QStringList{m_capture});
        clickButton(u"Open in Its Own Tab");
        QTRY_VERIFY_WITH_TIMEOUT(trace().onlyDescribes(), Patience);
    }

    void aRunIsNotItsOwnPreviousRun()
    {
        Document document;
        TraceLoader loader(document);
        loader.open({m_capture});
        QTRY_VERIFY_WITH_TIMEOUT(!loader.isLoading() && document.trace().has(Content::LayerTimes), Patience);
        loader.add({m_model});
        QTRY_VERIFY_WITH_TIMEOUT(document.trace().has(Content::Model), Patience);
        QVERIFY(!document.previousTrace());
    }

    void aModelStaysWithAGrowingRecording()
    {
        const QTemporaryDir folder;
        const QByteArray whole = readFile(m_capture);
        QFile recording(folder.filePath(u"live.bin"_s));
        QVERIFY(recording.open(QIODevice::WriteOnly | QIODevice::Unbuffered));
        recording.write(whole.first(whole.size() / 2));
        Document document;
        TraceLoader loader(document);
        loader.openLive(recording.fileName());
        loader.add({m_model});
        QTRY_VERIFY_WITH_TIMEOUT(document.trace().has(Content::Model), Patience);
        QVERIFY(document.isLive());
        recording.write(whole.sliced(whole.size() / 2));
        loader.notifyGrown();
        QTRY_COMPARE_WITH_TIMEOUT(document.trace().networks[0].tally.count, 5, Patience);
        QCOMPARE(
            document.trace().layers[layerNamed(document.trace(), "Conv2D:0:3")].details.multiplyAccumulates.value_or(0),
            65'536);
    }

    void aModelThatIsBesideOrNamedIsOffered()
    {
        const QTemporaryDir folder;
        for (const QString& name : {u"other.tflite"_s, u"net.tflite"_s})
            QVERIFY(QFile::copy(m_model, folder.filePath(name)));
        writeFile(folder.filePath(u"run.log"_s),
                  "INFO: Graph: [/data/local/tmp/net.tflite]\n" + readFile(dataPath("small-int8.23.08.json")));
        QVERIFY(QFile::copy(m_capture, folder.filePath(u"net-2.bin"_s)));
        for (const auto& [file, offer] : {std::pair(u"run.log"_s, u"net.tflite is named in the log"_s),
                                          std::pair(u"net-2.bin"_s, u"net.tflite lies beside"_s)}) {
            startWindow();
            m_window->openFiles({folder.filePath(file)});
            const QString& expected = offer;
            QTRY_VERIFY_WITH_TIMEOUT(showsText(expected), Patience);
            clickButton(u"Open Them Together");
            QTRY_VERIFY_WITH_TIMEOUT(isJoined(), Patience);
        }
    }

    void aDelegatesLogWithItsModelOffersNoTimeline()
    {
        const QTemporaryDir folder;
        const QString log = folder.filePath(u"run.log"_s);
        QVERIFY(QFile::copy(dataPath("litert/partitions-delegate.23.08.log"), log));
        QVERIFY(QFile::copy(m_capture, folder.filePath(u"run.bin"_s)));
        const QStringList inputs{log, dataPath("models/partitions.tflite")};
        QVERIFY(neighbourOf(inputs, u"tflite"_s));
        openAndWait(inputs);
        QVERIFY(isJoined() && !trace().has(Content::Timeline));
        QVERIFY(!showsText(u"lies beside"));
        QCOMPARE(tab().workspace().charts().front().name, u"graph"_s);
    }

    void theOnlyModelIsOfferedUnlessItIsAnotherRuns()
    {
        const QTemporaryDir folder;
        const QString run = folder.filePath(u"run.bin"_s);
        QVERIFY(QFile::copy(m_capture, run) && QFile::copy(m_model, folder.filePath(u"net.tflite"_s)));
        QVERIFY(neighbourOf({run}, u"tflite"_s));
        QVERIFY(QFile::copy(m_capture, folder.filePath(u"net.bin"_s)));
        QVERIFY(!neighbourOf({run}, u"tflite"_s));
    }

    void aClickOnTheEfficiencyChartShowsTheOperator()
    {
        openAndWait({m_capture, m_model});
        Document& document = tab().document();
        ChartsPanel panel(document);
        panel.resize(900, 400);
        panel.show();
        auto* list = panel.findChild<QListWidget*>();
        QTest::mouseClick(list->viewport(), Qt::LeftButton, {},
                          list->visualItemRect(list->findItems(u"Efficiency"_s, Qt::MatchExactly).first()).center());
        auto* canvas = panel.findChild<ChartCanvas*>();
        QTRY_VERIFY_WITH_TIMEOUT(canvas->accessibleDescription().startsWith(u"Time against work"), Patience);
        canvas->grab();
        QCOMPARE(canvas->targets().size(), 5);
        QTest::mouseClick(canvas, Qt::LeftButton, {}, canvas->targets().back().area.center().toPoint());
        QCOMPARE(document.selection().current().layer, layerNamed(document.trace(), "TransposeConv:0:5"));

        const Description shown = describeSelection(*document.statistics(), document.selection().current());
        const std::vector<FactSection> sections = allSectionsOf(shown.details);
        const auto section = std::ranges::find(sections, u"Operator 5: TRANSPOSE_CONV"_s, &FactSection::heading);
        QVERIFY(section != sections.end());
        QCOMPARE(std::ranges::find(section->facts, u"Stride"_s, &FactLine::key)->value, u"2×2"_s);
        QVERIFY(
            std::ranges::find(section->facts, u"Weights"_s, &FactLine::key)->value.contains(u"16 scales along axis 0"));
    }
};

NNSCOPE_SUITE(TestModels)
#include "tst_models.moc"
