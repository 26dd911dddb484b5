// SPDX-License-Identifier: GPL-3.0-or-later
// A real Arm NN application for the tests: input -> relu -> sigmoid -> sum -> output, where sum also takes relu.
//
// Usage: armnn-producer [--capture FILE] [--file-only] [--no-timeline] [--prefix TEXT] [--inferences N]
// Without a count it runs until its standard input ends. It prints the number of each inference that it has run.

#include <armnn/ArmNN.hpp>

#include <array>
#include <iostream>

#include <poll.h>
#include <unistd.h>

namespace {

struct Settings {
    armnn::IRuntime::CreationOptions runtime;
    std::string prefix;
    int inferences = -1;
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
    auto* sum = network->AddAdditionLayer((prefix + "sum").c_str());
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
bool pauseOrEnd(bool watchesInput)
{
    pollfd input{watchesInput ? STDIN_FILENO : -1, POLLIN, 0};
    return poll(&input, 1, 25) > 0;
}

void run(const Settings& settings)
{
    constexpr unsigned Elements = 1024;
    const armnn::TensorInfo tensor({1, Elements}, armnn::DataType::Float32);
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

    const std::array<float, Elements> in{};
    std::array<float, Elements> out{};
    for (int done = 0; !pauseOrEnd(settings.inferences < 0) && done != settings.inferences;) {
        if (runtime->EnqueueWorkload(id, {{0, armnn::ConstTensor(tensor, in.data())}},
                                     {{0, armnn::Tensor(tensor, out.data())}})
            != armnn::Status::Success)
            throw std::runtime_error("An inference failed");
        std::cout << ++done << std::endl;
    }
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
