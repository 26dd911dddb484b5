// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/executorch/program.h"
#include "tests/model/analysis/modelhelpers.h"
#include "tests/support/executorchwriter.h"
#include "tests/support/suite.h"

#include <QTest>

using namespace Qt::StringLiterals;
using namespace nnscope;
using namespace nnscope::test;

class TestPrograms : public QObject {
    Q_OBJECT

    using Nodes = std::vector<ProgramWriter::Node>;
    using enum ProgramWriter::NodeSort;

    static constexpr const char* Product = "Fully Connected (NC, F32) GEMM";
    static constexpr const char* Unary = "Unary Elementwise (NC)";

    static QString pathOf(const char* stem) { return executorchFiles(QString::fromLatin1(stem))[1]; }
    static NetworkWork workIn(const TracePtr& trace) { return computeStatistics(trace)->networks[0].work; }

    static void addMethod(ProgramWriter& program, const QByteArray& name, const Nodes& nodes)
    {
        program.endMethod(name, program.xnnpack(program.input({1, 8}), {1, 8}, nodes));
    }

    static QByteArray delegated(const Nodes& nodes)
    {
        ProgramWriter program;
        addMethod(program, "forward", nodes);
        return program.bytes();
    }

    static QByteArray runOf(const QByteArrayList& types, Nanos length = 20'000)
    {
        std::vector<DumpWriter::Step> steps;
        for (QHash<QByteArray, int> counts; const QByteArray& type : types)
            steps.push_back({type + " #" + QByteArray::number(++counts[type]), length});
        return DumpWriter::of([&](DumpWriter& dump) { dump.call(steps, length * (std::ssize(steps) + 1)); });
    }

    static QStringList labelsOfSteps(const Trace& trace)
    {
        QStringList labels;
        for (const Layer& layer : trace.layers) {
            if (layer.parent)
                labels << (layer.place.operators.empty() ? u"?"_s : layer.label);
        }
        return labels;
    }

    static int convolve(ProgramWriter& program, int data, const ProgramWriter::Sizes& weights, bool isTransposed,
                        int groups, int result)
    {
        const int ones = program.integers({1, 1});
        return program.kernel("aten::convolution",
                              {data, program.constant(weights), program.constant({1}), ones, ones, ones,
                               program.truth(isTransposed), ones, program.integer(groups)},
                              result);
    }

private slots:
    void theWorkIsTheSameHoweverItWasCompiled()
    {
        // The stem, five blocks that expand, filter and project, the last convolution, and the classifier.
        const auto block = [](double before, double after, double in, double hidden, double out) {
            return before * before * in * hidden + after * after * hidden * (9 + out);
        };
        const double expected = 48 * 48 * 16 * 27 + block(48, 48, 16, 32, 16) + block(48, 24, 16, 64, 24)
            + block(24, 24, 24, 96, 24) + block(24, 12, 24, 96, 32) + block(12, 12, 32, 128, 32) + 12 * 12 * 32 * 128
            + 128 * 10;
        for (const char* stem : {"mobile.portable", "mobile.xnnpack", "mobile.xnnpack-int8"}) {
            for (const QStringList& paths : {QStringList(pathOf(stem)), executorchFiles(QString::fromLatin1(stem))}) {
                const TracePtr trace = readInputs(paths);
                QVERIFY(workIn(trace).isWhole);
                QCOMPARE(workIn(trace).atLeast, expected);
                double ofLayers = 0;
                for (const Layer& layer : trace->layers)
                    ofLayers += layer.details.multiplyAccumulates.value_or(0);
                QCOMPARE(ofLayers, expected);
                QCOMPARE(std::ranges::count(trace->layers, OperatorFamily::DepthwiseConvolution, &Layer::family), 5);
                QCOMPARE(std::ranges::count_if(trace->layers, [](const Layer& layer) { return layer.outputs.empty(); }),
                         1);
            }
        }
    }

    void aProgramAloneHasItsPartitionsAndItsViews()
    {
        const TracePtr trace = readInputs({pathOf("mobile.xnnpack")});
        const Layer& stem = trace->layers[layerNamed(*trace, "Conv2d 1")];
        QCOMPARE(stem.label, u"Conv2d 1 + ReLU6"_s);
        QCOMPARE(stem.partition, u"XNNPACK partition 1"_s);
        QCOMPARE(stem.details.weightBytes, 4 * (16 * 27 + 16));
        QCOMPARE(stem.details.outputs().front()->shapeText(), u"1×48×48×16"_s);
        const Layer& view = trace->layers[layerNamed(*trace, "view 23")];
        QCOMPARE(view.inputs, std::vector{layerNamed(*trace, "mean 22")});
        QCOMPARE(view.outputs, std::vector{layerNamed(*trace, "FullyConnected 24")});
    }

    void transposedAndGroupedConvolutionsCountAlike()
    {
        ProgramWriter portable;
        const int wide =
            convolve(portable, portable.input({1, 8, 5, 5}), {8, 3, 2, 2}, true, 2, portable.tensor({1, 6, 10, 10}));
        portable.endMethod("forward",
                           convolve(portable, wide, {4, 3, 3, 3}, false, 2, portable.tensor({1, 4, 10, 10})));
        ProgramWriter xnnpack;
        const Nodes nodes{{Deconvolution, {1, 10, 10, 6}, 1, {{4, 2}, {5, 2}, {10, 4}, {11, 3}, {12, 2}}},
                          {Conv2d, {1, 10, 10, 4}, 1, {{4, 3}, {5, 3}, {10, 3}, {11, 2}, {12, 2}}}};
        xnnpack.endMethod("forward", xnnpack.xnnpack(xnnpack.input({1, 5, 5, 8}), {1, 5, 5, 8}, nodes));
        for (ProgramWriter* program : {&portable, &xnnpack})
            QCOMPARE(workIn(readContents({program->bytes()})).atLeast, 25 * 8 * 3 * 4 + 100 * 4 * 3 * 9);
    }

    void workThatTheFileDoesNotFixIsUnknown()
    {
        ProgramWriter bounded;
        bounded.endMethod("forward",
                          bounded.kernel("aten::mm", {bounded.input({64, 8}, true), bounded.constant({8, 8})},
                                         bounded.tensor({64, 8}, true)));
        ProgramWriter delegate;
        delegate.endMethod("forward",
                           delegate.xnnpack(delegate.input({1, 8}, true), {1, 8}, {{FullyConnected}, {Sigmoid}}));
        ProgramWriter custom;
        custom.endMethod("forward", custom.kernel("llama::attend", {custom.input({1, 8})}, custom.tensor({1, 8})));
        for (ProgramWriter* program : {&bounded, &delegate, &custom})
            QCOMPARE(workIn(readContents({program->bytes()})).text(), u"unknown work"_s);
    }

    void onlyWhatReadsNothingButConstantsIsOne()
    {
        ProgramWriter program;
        const int size = program.kernel("aten::sym_size", {program.input({4, 8})}, program.integer(0));
        const int table = program.kernel("aten::permute_copy", {program.constant({8, 64})}, program.tensor({64, 8}));
        program.endMethod("forward", program.kernel("aten::slice_copy", {table, size}, program.tensor({4, 8})));
        const Model model = executorch::parseProgram(program.bytes());
        QVERIFY(model.graphs[0].operators[1].isConstant);
        QVERIFY(!model.graphs[0].operators[2].isConstant);
    }

    void aBranchNeedNotRun()
    {
        ProgramWriter program;
        const int data = program.kernel("aten::relu", {program.input({1, 8})}, program.tensor({1, 8}));
        program.jump(3);
        program.kernel("aten::mm", {data, program.constant({8, 8})}, program.tensor({1, 8}));
        program.endMethod("forward", program.kernel("aten::tanh", {data}, program.tensor({1, 8})));
        const TracePtr trace = readContents({program.bytes(), DumpWriter::of([](DumpWriter& dump) {
                                                 dump.kernel("relu");
                                                 dump.instruction = 3;
                                                 dump.kernel({});
                                             })});
        QCOMPARE(trace->layers.back().label, u"tanh 2"_s);
        QVERIFY(!workIn(trace).isWhole);
    }

    void anotherBackendsPartitionIsOneNodeOfUnknownWork()
    {
        ProgramWriter program;
        const int first = program.tensor({1, 4});
        const int second = program.tensor({1, 4});
        program.delegate("EthosUBackend", QByteArray(4000, 1),
                         {program.input({1, 8}), program.input({1, 8}), first, second});
        program.endMethod("forward", program.kernel("aten::add", {first, second}, program.tensor({1, 4})));
        const QByteArray bytes = program.bytes();
        const TracePtr alone = readContents({bytes});
        const ModelGraph& graph = *alone->networks[0].modelGraph();
        QCOMPARE(graph.operators.size(), 2U);
        QCOMPARE(graph.operators[0].outputs.size(), 2U);
        QCOMPARE(workIn(alone).text(), u"unknown work"_s);
        QCOMPARE(alone->networks[0].model->weightBytes(0), 4000);

        const TracePtr run = readContents({bytes, DumpWriter::of([](DumpWriter& dump) {
                                               dump.call({});
                                               dump.kernel("add", 500'000);
                                           })});
        QCOMPARE(run->layers[0].label, u"Ethos-U partition 1"_s);
        QCOMPARE(run->backendOf(LayerId(0)).processor, Backend::Npu);
        QCOMPARE(run->layers[0].outputs, std::vector{LayerId(1)});
        QVERIFY(findingOfKind(*computeStatistics(run), FindingKind::NotDelegated)
                    .value_or(Finding())
                    .evidence.startsWith(u"The Ethos-U delegate left 1 layer"));
    }

    void stepsArePlacedOnTheirNodes()
    {
        const TracePtr trace = readInputs(executorchFiles(u"mobile.xnnpack-int8"_s, {u"etdp"_s, u"pte"_s}));
        const QStringList labels = labelsOfSteps(*trace);
        QCOMPARE(
            labels.mid(0, 7).join(u", "),
            u"Convert 0, Transpose 1, Conv2d 2 + Clamp, Conv2d 4 + Clamp, DepthwiseConv2d 6 + Clamp, Conv2d 8, Add 9"_s);
        QCOMPARE(labels.filter(u"+ Clamp"_s).size(), 12);
        QVERIFY(!labels.contains(u"?"));
        for (const Layer& layer : trace->layers)
            QCOMPARE(layer.place.isInferred, layer.parent.hasValue());
        QCOMPARE(trace->layers[layerNamed(*trace, "Transpose 1 [Transpose (ND, X8) #1 in partition 1]")].role,
                 LayerRole::Copy);
    }

    void otherBuildsFuseAndNameOtherwise()
    {
        const auto placed = [](const Nodes& nodes, const QByteArrayList& types) {
            return labelsOfSteps(*readContents({delegated(nodes), runOf(types)})).join(u", ");
        };
        const Nodes dynamic{{Convert, {1, 8}, 9}, {FullyConnected}};
        const QByteArray product = "Fully Connected (NC, QP8, F32, QC4W) GEMM";
        QCOMPARE(placed(dynamic, {"Convert (NC, F32, QP8)", product}), u"DynamicConvert 0, FullyConnected 1"_s);
        QCOMPARE(placed(dynamic, {product}), u"FullyConnected 1"_s);
        QCOMPARE(placed({{FullyConnected}}, {"Pack LH (X32)", Product}), u"?, FullyConnected 0"_s);
        QCOMPARE(placed({{FullyConnected}, {Clamp}, {Sigmoid}}, {Product, Unary}),
                 u"FullyConnected 0 + Clamp, Sigmoid 2"_s);
        QCOMPARE(placed({{FullyConnected}, {Clamp}, {Sigmoid}}, {Product, Unary, Unary}),
                 u"FullyConnected 0, Clamp 1, Sigmoid 2"_s);
        // Either clamp may be the one that ran by itself.
        QCOMPARE(placed({{FullyConnected}, {Clamp}, {Clamp}}, {Product, Unary}), u"FullyConnected 0, ?"_s);
    }

    void aLongPartitionIsPlacedWhole()
    {
        Nodes nodes;
        QByteArrayList types;
        for (int block = 0; block < 1000; ++block) {
            nodes.insert(nodes.end(), {{Convert, {1, 8}, 9}, {FullyConnected}, {Clamp}, {Add}, {Sigmoid}});
            types += {"Convert (NC, F32, QD8)", "Fully Connected (NC, QD8, F32, QC8W) GEMM", "Binary Elementwise (ND)",
                      Unary};
        }
        const QStringList labels = labelsOfSteps(*readContents({delegated(nodes), runOf(types)}));
        QVERIFY(!labels.contains(u"?"));
        QCOMPARE(labels.last(), u"Sigmoid 4999"_s);
    }

    void stepsThatDoNotFitStayUnplaced()
    {
        const TracePtr trace =
            readContents({delegated({{FullyConnected}, {Add}, {FullyConnected}}), runOf({Product, Product})});
        QCOMPARE(labelsOfSteps(*trace).join(u' '), u"? ?"_s);
        QCOMPARE(problemKinds(*trace), QStringList{u"steps-unplaced"_s});
        QVERIFY(std::ranges::none_of(trace->layers,
                                     [](const Layer& layer) { return layer.details.multiplyAccumulates.has_value(); }));
    }

    void aRateNeedsTenMicroseconds()
    {
        const auto rateAt = [](Nanos length) {
            return computeStatistics(readContents({delegated({{FullyConnected}}), runOf({Product}, length)}))
                ->efficiency[1]
                .rate;
        };
        QCOMPARE(rateAt(9'000), std::nullopt);
        QCOMPARE(rateAt(16'000), 64 / 16e-6);
    }

    void aWrongProgramIsRefused()
    {
        const QStringList stems{u"mobile.portable"_s, u"mobile.xnnpack"_s, u"mobile.xnnpack-int8"_s,
                                u"partitions.xnnpack"_s};
        for (const QString& ran : stems) {
            for (const QString& given : stems) {
                const QString refusal = refusalOf([&] {
                    readInputs({executorchFiles(ran)[0], executorchFiles(given)[1]});
                });
                QCOMPARE(refusal.contains(u"is not the model that ran"), ran != given);
            }
        }
        // Wholly delegated programs have the same one instruction.
        const QByteArray program = delegated({{FullyConnected}, {FullyConnected}, {FullyConnected}});
        QVERIFY(refusalOf([&] {
                    readContents({program, runOf({Product})});
                }).contains(u"ran 1 convolutions and matrix products, where it has 3"));
        const QByteArray quantised = "Fully Connected (NC, QS8) GEMM";
        QVERIFY(refusalOf([&] {
                    readContents({program, runOf({quantised, quantised, quantised})});
                }).contains(u"ran in int8"));
        QVERIFY(refusalOf([&] {
                    readInputs({executorchFiles(stems[0])[0], dataPath("small-int8.tflite")});
                }).contains(u"cannot be joined"));
    }

    void theMethodThatFitsIsTaken()
    {
        ProgramWriter program;
        program.endMethod("get_length", program.integer(128));
        addMethod(program, "encode", {{FullyConnected}, {Add}});
        addMethod(program, "decode", {{FullyConnected}, {Sigmoid}});
        addMethod(program, "first", {{Add}});
        addMethod(program, "twin", {{Add}});
        const QByteArray bytes = program.bytes();
        QCOMPARE(readContents({bytes})->networks.size(), 4U);
        const TracePtr trace = readContents({bytes, runOf({Product, Unary})});
        QCOMPARE(trace->networks[0].displayName, u"decode"_s);
        QCOMPARE(labelsOfSteps(*trace).last(), u"Sigmoid 1"_s);
        QCOMPARE(problemKinds(*readContents({bytes, runOf({"Binary Elementwise (ND)"})})),
                 QStringList{u"model-of-several-graphs"_s});
    }

    void aCutOrDamagedFileIsRefused()
    {
        const QByteArray whole = readFile(pathOf("partitions.xnnpack"));
        const AddressSpaceLimit cap(256);
        for (qsizetype size = 8; size < whole.size(); size += 97) {
            const QByteArray cut = whole.first(size);
            QVERIFY2(refusalOf([&] { executorch::parseProgram(cut); }).contains(u"cut short"),
                     QByteArray::number(size));
        }
        int refused = 0;
        for (qsizetype at = 0; at < 8000; at += 4) {
            QByteArray damaged = whole;
            damaged.replace(at, 4, "\xf0\xff\xff\x7f");
            refused +=
                refusalOf([&] { traceOfModel(std::make_shared<Model>(executorch::parseProgram(damaged))); }).isEmpty()
                ? 0
                : 1;
        }
        QVERIFY2(refused > 500, QByteArray::number(refused));
    }
};

NNSCOPE_SUITE(TestPrograms)
#include "tst_programs.moc"
