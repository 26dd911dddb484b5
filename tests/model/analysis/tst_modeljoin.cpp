// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/modelfigures.h"
#include "model/formats/inputs.h"
#include "model/formats/join/join.h"
#include "tests/model/analysis/modelhelpers.h"
#include "tests/model/analysis/runbuilder.h"
#include "tests/support/suite.h"
#include "tests/support/tflitewriter.h"

#include <QTemporaryDir>
#include <QTest>

using namespace Qt::StringLiterals;
using namespace nnscope;
using namespace nnscope::test;

class TestModelJoin : public QObject {
    Q_OBJECT

    using Indices = std::vector<OperatorId>;

    static Indices ids(std::initializer_list<int> numbers) { return Indices(numbers.begin(), numbers.end()); }
    using Shape = std::vector<std::int64_t>;

    static constexpr const char* Capture = "small-int8.23.08.bin";
    static constexpr const char* Report = "small-int8.23.08.json";
    static constexpr const char* ModelFile = "small-int8.tflite";
    static constexpr const char* Graph = "models/small-int8.23.08.dot";

    static const Layer& named(const TracePtr& trace, const char* name)
    {
        return trace->layers[layerNamed(*trace, name)];
    }

    static TracePtr joinedTo(const std::vector<PlannedLayer>& layers, const TfliteWriter& model = branchedModel())
    {
        const auto asReport = [](TraceWriter& writer) { writer.trace().networks[0].structure = Structure::Ordered; };
        auto trace = std::make_shared<Trace>(*runOf({{layers}}, asReport)->trace);
        joinDescription(*trace, *readContents({model.bytes()}));
        return trace;
    }

private slots:
    void aReportSaysWhichLayersQuantise()
    {
        const QByteArray report =
            readFile(dataPath("small-int8.23.08.json")).replace("RefSoftmaxWorkload", "RefQuantizeWorkload");
        const QTemporaryDir folder;
        writeFile(folder.filePath(QStringLiteral("run.json")), report);
        const TracePtr trace =
            readInputs({dataPath("small-int8.23.08.bin"), folder.filePath(QStringLiteral("run.json"))});
        QCOMPARE(std::ranges::count(trace->layers, true, &Layer::quantises), 1);
    }

    void aCaptureGainsKindsShapesAndWork()
    {
        const TracePtr trace = readData({ModelFile, Capture});
        const Layer& first = named(trace, "folded-Pad:0:0-into-Conv2D:0:1");
        QCOMPARE(first.place.operators, ids({0, 1}));
        QCOMPARE(first.details.kind, u"Convolution2d"_s);
        QCOMPARE(first.details.dataType, u"int8"_s);
        QCOMPARE(first.details.outputs().at(0)->shape, (Shape{1, 16, 16, 16}));
        QCOMPARE(first.details.weightBytes.value_or(0), 32 + 432 + 64);
        const Layer& activation = named(trace, "Conv2D:0:1:RELU6");
        QCOMPARE(activation.place.operators, Indices{OperatorId(1)});
        QVERIFY(!activation.details.multiplyAccumulates);
        QCOMPARE(workIn(*trace), 475'296);
        QVERIFY(mappedShare(*computeStatistics(trace), NetworkId(0)) > 0.99);
        QCOMPARE(problemKinds(*trace), QStringList());
    }

    void aReportGainsTheRuntimesOwnEdges()
    {
        const QStringList own = edgesOf(*readData({Capture}));
        for (const QByteArrayList& files :
             {QByteArrayList{Report, ModelFile}, {Graph, Report}, {ModelFile, Graph, Report}}) {
            const TracePtr trace = readData(files);
            QCOMPARE(edgesOf(*trace), own);
            QCOMPARE(computeStatistics(trace)->networks[0].time.count, 4);
        }
    }

    void theOrderOfTheFilesDoesNotMatter()
    {
        QByteArrayList files{Capture, Report, ModelFile, Graph};
        std::ranges::sort(files);
        do {
            const TracePtr trace = readData(files);
            QCOMPARE(workIn(*trace), 475'296);
            QCOMPARE(trace->run.inputs, (QStringList{u"capture"_s, u"report"_s, u"graph"_s, u"model"_s}));
        } while (std::next_permutation(files.begin(), files.end()));
    }

    void aGraphJoinsByGuidOrByOrder()
    {
        QCOMPARE(named(readData({Capture, Graph}), "Mean:0:7").details.outputs().at(0)->shape, (Shape{1, 16}));
        // The reports of 20.08 have no names.
        const TracePtr old = readData({"models/residual-dot.20.08.json", "models/residual-dot.20.08.dot"});
        QCOMPARE(edgesOf(*old), edgesOf(*readData({"models/residual-dot.20.08.dot"})));
        for (const char* other : {Capture, Report})
            QVERIFY(refusalOf([&] {
                        readData({other, "models/residual-dot.20.08.dot"});
                    }).contains(u"not that of the network"));
    }

    void edgesLookThroughFusionsAndRemovedOperators()
    {
        const QString fused = u"fused-Activation:RELU:0:2-into-folded-Pad:0:0-into-Conv2D:0:1"_s;
        const TracePtr trace = joinedTo({{fused}, {u"Conv2D:0:4"_s}, {u"Conv2D:0:4:RELU6"_s}, {u"Add:0:5"_s}});
        QCOMPARE(trace->layers[0].place.operators, (Indices{OperatorId(0), OperatorId(1), OperatorId(2)}));
        QCOMPARE(edgesOf(*trace),
                 (QStringList{u"Conv2D:0:4 > Conv2D:0:4:RELU6"_s, u"Conv2D:0:4:RELU6 > Add:0:5"_s,
                              fused + u" > Add:0:5"_s, fused + u" > Conv2D:0:4"_s}));
        QCOMPARE(workIn(*trace), 2 * 8 * 8 * 4 * 36);
    }

    void aCopyGoesWhereTheBackendChanges()
    {
        const TracePtr trace = joinedTo({{u"Conv2D:0:1"_s},
                                         {u"Activation:RELU:0:2"_s},
                                         {u"Conv2D:0:4"_s, 10, u"CpuAcc"_s},
                                         {{}, 10, {}, u"MemCopy"_s},
                                         {{}, 10, {}, u"MemCopy"_s},
                                         {u"Add:0:5"_s, 10, u"CpuRef"_s}});
        QCOMPARE(named(trace, "Add:0:5").inputs, (std::vector{LayerId(3), LayerId(4)}));
        QCOMPARE(trace->layers[3].inputs, std::vector{LayerId(1)});
    }

    void theDelegatesNamesLeadToTheirOperators()
    {
        const TracePtr trace = joinedTo({{u"ConstantFilter:4"_s, 1, u"CpuAcc"_s, u"Constant"_s},
                                         {u"fused-ReLu:2-into-Convolution2d:1"_s},
                                         {u"Convolution2d:4"_s},
                                         {u"BoundedReLu:4"_s},
                                         {u"convert_fp16_to_fp32-0-Add:5"_s},
                                         {u"Add:5"_s}});
        std::vector<Indices> operators;
        for (const Layer& layer : trace->layers)
            operators.push_back(layer.place.operators);
        QCOMPARE(operators, (std::vector<Indices>{{}, ids({1, 2}), ids({4}), ids({4}), {}, ids({5})}));
        QCOMPARE(trace->layers[0].outputs, std::vector{LayerId(2)});
        QCOMPARE(workIn(*trace), 2 * 8 * 8 * 4 * 36);
    }

    void aSisterModelIsRefused()
    {
        const std::vector<PlannedLayer> ran{
            {u"Conv2D:0:1"_s}, {u"Conv2D:0:4"_s}, {u"Conv2D:0:4:RELU6"_s}, {u"Add:0:5"_s}};
        const auto refusalWith = [&](const auto& edit) {
            TfliteWriter model = branchedModel();
            edit(model);
            return refusalOf([&] { joinedTo(ran, model); });
        };
        QCOMPARE(refusalWith([](TfliteWriter&) {}), QString());
        QVERIFY(refusalWith([](TfliteWriter& model) {
                    model.operators[5].code = TfliteWriter::MaxPool;
                }).contains(u"Add:0:5 ran, but its operator 5 is MAX_POOL_2D"));
        QVERIFY(
            refusalWith([](TfliteWriter& model) { model.operators[4].activation = 1; }).contains(u"CONV_2D with RELU"));
        QVERIFY(refusalWith([](TfliteWriter& model) { model.operators.pop_back(); }).contains(u"only 5 operators"));
        QVERIFY(refusalWith([](TfliteWriter& model) { model.convolve(0, 2); }).contains(u"no layer is its operator 6"));

        const QByteArray model = readFile(dataPath(ModelFile));
        const auto withReportOf = [&](const char* from, const char* to) {
            return refusalOf([&] { readContents({readFile(dataPath(Report)).replace(from, to), model}); });
        };
        QVERIFY(withReportOf("[16,1,1,16]", "[16,1,1,32]")
                    .contains(u"has 16×1×1×32 weights, but operator 3 has 16×1×1×16"));
        QVERIFY(withReportOf("QAsymmS8", "Float32").contains(u"ran in float32"));
        QVERIFY(withReportOf("QAsymmS8", "QSymmS16").contains(u"ran in int16, but operator 1 is int8"));
        QVERIFY(withReportOf("(2,2)", "(1,2)").contains(u"has a stride of 2×1, but operator 1 has 2×2"));
    }

    void aModelWithOtherEdgesIsRefused()
    {
        const auto refusalWithAddReading = [](LayerId producer) {
            const auto connect = [producer](TraceWriter& writer) { writer.connectLayers(producer, LayerId(3)); };
            const std::vector<PlannedLayer> ran{{.name = u"Conv2D:0:1"_s, .kind = u"Convolution2d"_s},
                                                {.name = u"Activation:RELU:0:2"_s, .kind = u"Activation"_s},
                                                {.name = u"Conv2D:0:4"_s, .kind = u"Convolution2d"_s},
                                                {.name = u"Add:0:5"_s, .kind = u"Addition"_s}};
            Trace trace = *runOf({{ran}}, connect)->trace;
            return refusalOf([&] { joinDescription(trace, *readContents({branchedModel().bytes()})); });
        };
        QCOMPARE(refusalWithAddReading(LayerId(1)), QString());
        QVERIFY(refusalWithAddReading(LayerId(0)).contains(u"Add:0:5 reads from Conv2D:0:1, but operator 5 does not"));
    }

    void theDelegatesDepthwiseLayersAreCalledSo()
    {
        TfliteWriter model;
        model.apply(TfliteWriter::Depthwise, {model.tensor({1, 4, 4, 2}), model.constant({1, 3, 3, 2})}, {1, 4, 4, 2});
        const std::vector<PlannedLayer> ran{{u"Convolution3d:0"_s}};
        QCOMPARE(runOf({{ran}})->trace->layers[0].family, OperatorFamily::Unknown);
        QCOMPARE(joinedTo(ran, model)->layers[0].label, u"DWConv2D 0"_s);
    }

    void namesWithoutIndicesJoinNothingByGuess()
    {
        const TracePtr trace = readData({"residual.23.08.bin", ModelFile});
        QCOMPARE(problemKinds(*trace), QStringList{u"model-without-indices"_s});
        QCOMPARE(workIn(*trace), 0);
        QCOMPARE(mappedShare(*computeStatistics(trace), NetworkId(0)).value_or(-1), 0);

        static const QRegularExpression name(u"\"[^\"]*_Ref"_s);
        const QByteArray nameless = QString::fromUtf8(readFile(dataPath(Report))).replace(name, u"\"Ref"_s).toUtf8();
        const TracePtr byShape = readContents({nameless, readFile(dataPath(ModelFile))});
        Indices operators;
        for (const Layer& layer : byShape->layers) {
            QVERIFY(layer.place.operators.empty() || layer.place.isInferred);
            operators.insert(operators.end(), layer.place.operators.begin(), layer.place.operators.end());
        }
        QCOMPARE(operators, ids({1, 2, 3}));
        QVERIFY(!byShape->networks[0].connectionsKnown());
    }

    void theShapesThatRanWin()
    {
        const QByteArray resized =
            readFile(dataPath(Report)).replace("[1,32,32,3]", "[1,64,64,3]").replace("[1,16,16,16]", "[1,32,32,16]");
        const TracePtr trace = readContents({resized, readFile(dataPath(ModelFile))});
        QCOMPARE(problemKinds(*trace), QStringList{u"model-of-other-shapes"_s});
        QCOMPARE(named(trace, "Conv2D:0:3").details.multiplyAccumulates.value_or(0), 4 * 65'536);
        QCOMPARE(named(trace, "Add:0:4").details.outputs().at(0)->shape, (Shape{1, 32, 32, 16}));
        QVERIFY(!named(trace, "TransposeConv:0:5").details.multiplyAccumulates);
        QVERIFY(named(trace, "TransposeConv:0:5").details.outputs().empty());
    }
};

NNSCOPE_SUITE(TestModelJoin)
#include "tst_modeljoin.moc"
