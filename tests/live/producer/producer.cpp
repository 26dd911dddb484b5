// SPDX-License-Identifier: GPL-3.0-or-later
// A real Arm NN application for the tests: input -> relu -> sigmoid -> sum -> output, where sum also takes relu.
//
// Usage: armnn-producer [--capture FILE] [--file-only] [--no-timeline] [--prefix TEXT] [--inferences N]
//                       [--flat-out] [--elements N] [--touch MIB]
// Without a count it runs until its standard input ends. It prints the number of each inference that it has run.
// With --flat-out it never pauses, and survives a failed inference as a service would.
// It builds with Arm NN 20.08 and 23.08, which call themselves versions 22 and 33.

#include <armnn/ArmNN.hpp>

#include <iostream>

#include <poll.h>
#include <unistd.h>

namespace {

struct Settings {
    armnn::IRuntime::CreationOptions runtime;
    std::string prefix;
    int inferences = -1;
    bool isFlatOut = false;
    unsigned elements = 1024;
    std::size_t touchedBytes = 0; ///< Taken and given back before the first inference.
};

Settings parseSettings(const std::vector<std::string>& arguments)
{
    Settings settings;
    auto& profiling = settings.runtime.m_ProfilingOptions;
    profiling.m_EnableProfiling = true;
    profiling.m_TimelineEnabled = true;
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        const std::string& option = arguments[i];
        if (option == "--capture")
            profiling.m_OutgoingCaptureFile = arguments.at(++i);
        else if (option == "--file-only")
            profiling.m_FileOnly = true;
        else if (option == "--no-timeline")
            profiling.m_TimelineEnabled = false;
        else if (option == "--prefix")
            settings.prefix = arguments.at(++i);
        else if (option == "--inferences")
            settings.inferences = std::stoi(arguments.at(++i));
        else if (option == "--flat-out")
            settings.isFlatOut = true;
        else if (option == "--elements")
            settings.elements = static_cast<unsigned>(std::stoi(arguments.at(++i)));
        else if (option == "--touch")
            settings.touchedBytes = std::stoul(arguments.at(++i)) << 20;
        else
            throw std::invalid_argument("Unknown option " + option);
    }
    return settings;
}

armnn::INetworkPtr buildNetwork(const std::string& prefix, const armnn::TensorInfo& tensor)
{
    armnn::INetworkPtr network = armnn::INetwork::Create();
    const auto activation = [&](armnn::ActivationFunction function, const char* name) {
        armnn::ActivationDescriptor descriptor;
        descriptor.m_Function = function;
        return network->AddActivationLayer(descriptor, (prefix + name).c_str());
    };
    auto* input = network->AddInputLayer(0, (prefix + "input").c_str());
    auto* relu = activation(armnn::ActivationFunction::ReLu, "relu");
    auto* sigmoid = activation(armnn::ActivationFunction::Sigmoid, "sigmoid");
#if ARMNN_MAJOR_VERSION >= 33
    auto* sum = network->AddElementwiseBinaryLayer(armnn::BinaryOperation::Add, (prefix + "sum").c_str());
#else
    auto* sum = network->AddAdditionLayer((prefix + "sum").c_str());
#endif
    auto* output = network->AddOutputLayer(0, (prefix + "output").c_str());
    input->GetOutputSlot(0).Connect(relu->GetInputSlot(0));
    relu->GetOutputSlot(0).Connect(sigmoid->GetInputSlot(0));
    relu->GetOutputSlot(0).Connect(sum->GetInputSlot(0));
    sigmoid->GetOutputSlot(0).Connect(sum->GetInputSlot(1));
    sum->GetOutputSlot(0).Connect(output->GetInputSlot(0));
    for (auto* layer : {input, relu, sigmoid, sum})
        layer->GetOutputSlot(0).SetTensorInfo(tensor);
    return network;
}

/// The pause also lets the runtime's sending thread return its few buffers. Returns whether the input has ended.
bool pauseOrEnd(bool watchesInput, int milliseconds = 25)
{
    pollfd input{watchesInput ? STDIN_FILENO : -1, POLLIN, 0};
    return poll(&input, 1, milliseconds) > 0;
}

void run(const Settings& settings)
{
    const armnn::TensorInfo tensor({1, settings.elements}, armnn::DataType::Float32);
    const armnn::IRuntimePtr runtime = armnn::IRuntime::Create(settings.runtime);

    // Up to here the ack has been handled, but perhaps not yet the activate that came with it.
    for (int i = 0; i < 8; ++i)
        pauseOrEnd(false);

    armnn::NetworkId id = 0;
    std::string error;
    auto network =
        armnn::Optimize(*buildNetwork(settings.prefix, tensor), {armnn::Compute::CpuRef}, runtime->GetDeviceSpec());
    if (runtime->LoadNetwork(id, std::move(network), error) != armnn::Status::Success)
        throw std::runtime_error(error);

    if (settings.touchedBytes > 0) {
        const std::vector<char> touched(settings.touchedBytes, 1);
        std::cout << touched.back() - 1 << std::endl;
    }

#if ARMNN_MAJOR_VERSION >= 33
    const armnn::TensorInfo input(tensor.GetShape(), tensor.GetDataType(), 0, 0, true);
#else
    const armnn::TensorInfo& input = tensor;
#endif
    const std::vector<float> in(settings.elements);
    std::vector<float> out(settings.elements);
    for (int done = 0;
         !pauseOrEnd(settings.inferences < 0, settings.isFlatOut ? 0 : 25) && done != settings.inferences;) {
        try {
            if (runtime->EnqueueWorkload(id, {{0, armnn::ConstTensor(input, in.data())}},
                                         {{0, armnn::Tensor(tensor, out.data())}})
                != armnn::Status::Success)
                throw std::runtime_error("An inference failed");
            std::cout << ++done << std::endl;
        } catch (const std::exception&) {
            if (!settings.isFlatOut)
                throw;
        }
    }
    // Time for the buffers to come back, since unloading needs one.
    if (settings.isFlatOut)
        pauseOrEnd(false, 300);
}

} // namespace

int main(int argc, char** argv)
{
    try {
        run(parseSettings({argv + 1, argv + argc}));
        return 0;
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
